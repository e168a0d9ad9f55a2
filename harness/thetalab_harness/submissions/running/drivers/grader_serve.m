function grader_serve()
  % Run each request that comes on stdin. worker.py describes the messages.
  crash_dumps_octave_core(false);
  missing_function_hook('');  % it searches all the packages at each error
  warning('off', 'all');
  max_recursion_depth(1020);
  max_stack_depth(1024);
  while true
    header = fread(stdin, 10, 'char=>char')';
    if numel(header) < 10
      return
    end
    eval(fread(stdin, str2double(header), 'char=>char')');
    fflush(stdout);
    grader_send('done', 0, 0);
  end
end
