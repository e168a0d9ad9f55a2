% TP1 exercice 3 (pas eu le temps de faire le 4)
variance = 0.1;
nb = 20;
p = -1;
while ~(p>=0 && p<=1)
  p = randn*variance^0.5;
end
tirages = rand(1,nb)<=p;
piles = sum(tirages); faces = nb-piles;
p_mv = piles/nb;
sol = sort(roots([1,-1,-variance*nb,variance*piles]));
p_map = sol(2);
disp('p vrai'), disp(p)
disp('estimateur MV'), disp(p_mv)
disp('estimateur MAP'), disp(p_map)
