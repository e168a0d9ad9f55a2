function result = in_blocks(solve, block, N0, N1, s, mu)
  % Call solve on a block of problems at a time, so that its work fits the cache.
  result = zeros(size(N0));
  for first = 1:block:numel(result)
    part = first:min(first + block - 1, numel(result));
    result(part) = solve(N0(part), N1(part), s(part), mu(part));
  end
end
