function [text, status] = __makeinfo__(text, varargin)
  % Octave says which package a function is from only if makeinfo runs, and it may not.
  status = 0;
end
