function handles = harness_lines(given)
  % A handle for each line that plot would draw: one for each pair, or each column.
  data = given(cellfun('isnumeric', given) & cellfun('numel', given) > 1);
  columns = cellfun(@(array) min(size(array)), data);
  handles = ones(max([1, floor(numel(data) / 2), columns]), 1);
end
