function thetalab_ascent()
  % Make each call that lab_plan.json lists.
  max_recursion_depth(1020);  % the ascent may be recursive
  max_stack_depth(1024);
  for call = jsondecode(fileread('lab_plan.json')).calls'
    fprintf('\x1dRcall\x1c');
    try
      x = [];
      eval(['x = ', call{1}, ';']);
      if isnumeric(x) && isscalar(x) && isreal(x)
        fprintf('\x1dy%.17g\x1c', x);
      else
        fprintf('\x1dy%s\x1c', merge(isnumeric(x), sprintf('%d numbers', numel(x)), ...
                                     ['a ', class(x)]));
      end
      fprintf('\x1dF\x1c');
    catch failure
      fprintf('\x1dF%s\x1c', harness_describe(failure));
    end
    fflush(stdout);
  end
end
