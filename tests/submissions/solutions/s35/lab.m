s=0.1; n=20;
th=sqrt(s)*randn;
while th<0||th>1, th=sqrt(s)*randn; end
v=rand(1,n)<th;
n1=sum(v); n0=n-n1;
th_ml=n1/n0;
q=sort(roots([1 -1 -s*n s*n1]));
th_map=q(2);
disp('real, ML, MAP:'); disp([th th_ml th_map])
f=@(x) n1*log(x)+n0*log(1-x)-x^2/2/s;
f1=@(x) n1/x-n0/(1-x)-x/s;
disp('gradiente:'); disp(mygradientascent(f,f1,.5,.002,250))
