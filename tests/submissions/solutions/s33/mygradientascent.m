function x=mygradientascent(f,f1,x0,pas,n)
% montée de gradient à pas fixe
x=x0; k=0;
while k<n
    x=x+pas*f1(x);
    k=k+1;
end
end
