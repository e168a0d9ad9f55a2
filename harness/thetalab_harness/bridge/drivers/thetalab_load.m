function thetalab_load(folder)
  % Put a copy of the twin on the path, in place of any earlier one.
  folders = strsplit(path(), pathsep());
  earlier = folders(~cellfun('isempty', regexp(folders, 'twin\d+/thetalab$')));
  if ~isempty(earlier)
    rmpath(earlier{:});
  end
  clear('-f');
  addpath(folder);
end
