function thetalab_ascent()
  % Make each call that is listed in thetalab_calls.txt.
  max_recursion_depth(1020);  % the ascent may be recursive
  max_stack_depth(1024);
  for call = strsplit(fileread('thetalab_calls.txt'), "\n")
    try
      x = [];
      eval(['x = ', call{1}, ';']);
      thetalab_record({'x'}, {x}, []);
    catch failure
      thetalab_record({}, {}, failure);
    end
  end
end
