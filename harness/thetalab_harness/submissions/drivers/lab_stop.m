function lab_stop()
  error('harness:enough', 'This run has done its share of the work.');
end
