function y=mygradientascent(f,f1,x0,g,n)
y=x0;
for c=1:n
y=y+g*f1(y);
end
end
