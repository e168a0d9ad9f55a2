function value = as_doubles(caller, name, value)
  % Convert real numbers of any type, so that small integers cannot overflow.
  if ischar(value) || ~isreal(value)
    kind = class(value);
    if iscomplex(value)
      kind = 'complex';
    elseif ischar(value)
      kind = 'text';
    end
    error('thetalab:type', '%s: %s must be real and numeric, not %s', ...
          caller, name, kind);
  end
  value = full(double(value));
end
