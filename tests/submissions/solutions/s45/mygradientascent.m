function x=mygradientascent(f,f1,x,g,n)
for i=1:n,x=x+g*f1(x);end
