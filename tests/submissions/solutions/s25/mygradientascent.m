function x = mygradientascent(f, f1, x0, gamma, n)
  x = x0; % point de départ
  for t = 1:n
    x = x + gamma*f1(x); % on monte
  end
end
