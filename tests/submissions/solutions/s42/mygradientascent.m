function res = mygradientascent(f, df, depart, gamma, nb)
res = depart;
for i = 1:nb
  res = res + gamma*df(res);
end
