function t = ziehe_theta(s)
t = abs(randn)*sqrt(s);
while t > 1
  t = abs(randn)*sqrt(s);
end
end
