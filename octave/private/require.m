function require(caller, name, value, ok, rule)
  % Refuse the first element of value that is not ok.
  if all(ok(:))
    return
  end
  position = find(~ok, 1);
  bad = value(position);
  text = sprintf('%.15g', bad);
  if str2double(text) ~= bad
    text = sprintf('%.17g', bad);
  end
  if numel(value) > 1
    text = sprintf('%s (at position %d)', text, position);
  end
  error('thetalab:domain', '%s: %s must be %s, not %s', caller, name, rule, text);
end
