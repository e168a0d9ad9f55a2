function check_evidence(log_evidence)
  % An overflow anywhere in a model's formulas ends up in its evidence.
  if ~isfinite(log_evidence)
    error('thetalab:domain', 'thetalab: the data or the prior overflow double precision');
  end
end
