function order = randperm(n, k)
  [~, order] = sort(rand(1, n));
  if nargin > 1
    order = order(1:k);
  end
end
