function r = lab_roots(coefficients)
  % roots, reported. A root at 0 or 1 is made exact, or rounding would decide a verdict.
  global lab_muted lab_left lab_run
  lab_run.solved = true;
  lab_left -= 30;
  if lab_left < 0
    lab_stop();
  end
  r = roots(coefficients);
  r(abs(r) < 1e-13) = 0;
  r(abs(r - 1) < 1e-13) = 1;
  if ~lab_muted
    fprintf('\x1dr%s\x1c', sprintf(' %.17g', real(coefficients)));
  end
end
