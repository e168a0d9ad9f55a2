function varargout = grader_seen(spot, varargin)
  % Pass on the value of an expression, and send it if that is wanted.
  global grader_wanted grader_left
  varargout = varargin;
  if grader_wanted(spot) && nargin == 2
    grader_note(spot, varargin{1});
    if grader_left < 0
      grader_stop();
    end
  end
end
