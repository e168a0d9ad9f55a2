function estimate = gamma_update(events, time, shape, rate, log_orders)
  % A Gamma prior meets exp(log_orders) theta^events exp(-theta time) / events!.
  new_shape = shape + events;
  new_rate = rate + time;
  ml = events / time;

  % With a shape of at most 1, the density is highest at 0.
  map = max((events - 1) + shape, 0) / new_rate;
  lms = new_shape / new_rate;

  % The integral is shape (shape + 1) ... (new_shape - 1) / events!, times
  % (rate / new_rate)^shape / new_rate^events.
  powers = events * log_ratio(new_shape / (events + 1), new_rate);
  rising = log_rising(shape, events) - log_rising(1, events);
  log_evidence = log_orders + powers + rising - shape * log_growth(rate, time);
  check_evidence(log_evidence);
  posterior = [new_shape, new_rate];
  estimate = lecture_estimate(ml, map, lms, lms / new_rate, log_evidence, posterior);
end
