function estimate = gamma_update(events, time, shape, rate, log_factor)
  % A Gamma prior meets exp(log_factor) theta^events exp(-theta time).
  new_shape = shape + events;
  new_rate = rate + time;
  ml = events / time;

  % With a shape of at most 1, the density is highest at 0.
  map = max((events - 1) + shape, 0) / new_rate;
  lms = new_shape / new_rate;

  before = gammaln(shape) - shape * log(rate);
  after = gammaln(new_shape) - new_shape * log(new_rate);
  log_evidence = log_factor + (after - before);
  check_evidence(log_evidence);
  posterior = [new_shape, new_rate];
  estimate = lecture_estimate(ml, map, lms, lms / new_rate, log_evidence, posterior);
end
