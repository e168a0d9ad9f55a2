function t = sample_theta(s)
t = [];
while isempty(t)
  z = sqrt(s)*randn(10,1);
  t = z(find(z>=0 & z<=1, 1));
end
