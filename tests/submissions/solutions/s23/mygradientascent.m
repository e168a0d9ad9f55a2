function x=mygradientascent(f,f1,x0,gamma,n,varargin)
% les arguments en plus sont passés à f1
x=x0;
for i=1:n
  x=x+gamma*f1(x,varargin{:});
end
