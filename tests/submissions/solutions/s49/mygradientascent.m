function out = mygradientascent(fun, grad, x0, step, iters)
  cur = x0;
  for q = 1:iters
    nxt = cur + step*grad(cur);
    cur = nxt;
  end
  out = cur;
end
