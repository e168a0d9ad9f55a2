function grader_parse(files)
  % Send an error for each of the files that Octave cannot read.
  for file = files
    try
      __parse_file__(fullfile(pwd(), file{1}));
    catch failure
      grader_send('error', 0, harness_describe(failure));
    end
  end
end
