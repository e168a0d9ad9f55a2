function t = gauss_tronquee(v)
t = sqrt(v)*randn;
if t < 0 || t > 1
  t = gauss_tronquee(v);
end
