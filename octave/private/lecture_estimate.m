function estimate = lecture_estimate(ml, map, lms, variance, log_evidence, posterior)
  % Three estimates, with the posterior's variance, evidence and parameters.
  estimate = struct('ml', ml, 'map', map, 'lms', lms, 'variance', variance, ...
                    'log_evidence', log_evidence, 'posterior', posterior);
end
