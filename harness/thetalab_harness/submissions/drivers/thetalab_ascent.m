function thetalab_ascent()
  % Make each call that is listed in thetalab_calls.txt.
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
