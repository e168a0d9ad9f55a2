function m = map_schaetzer(N1, N, s)
w = sort(real(roots([1, -1, -s*N, s*N1])));
m = w(2); % mittlere Nullstelle
end
