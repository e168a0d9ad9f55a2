function addpath(varargin)
  % lab.m adds its own folder, which is on the path already, and that is slow.
end
