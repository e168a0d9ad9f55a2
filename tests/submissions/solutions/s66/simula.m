function r = simula(s, N)
r.theta = 2;
while r.theta > 1
  r.theta = sqrt(s)*abs(randn);
end
r.N1 = sum(rand(1,N) < r.theta);
r.N0 = N - r.N1;
r.ml = r.N1/N;
r.map = median(real(roots([1 -1 -s*N s*r.N1])));
end
