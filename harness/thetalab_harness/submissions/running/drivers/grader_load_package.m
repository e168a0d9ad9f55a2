function grader_load_package(name)
  % Load the installed package that has a function of this name, if there is one.
  try
    for package = pkg('list')
      folders = strsplit(genpath(package{1}.dir), pathsep());
      if any(isfile(fullfile(folders, [name, '.m'])))
        pkg('load', package{1}.name);
        grader_send('loaded', 0, 0);
        return
      end
    end
  catch
    % Then the function stays unknown, which the first error has said already.
  end
end
