-- Ready is recomputed from the containers, which keep their last state when the node stops reporting.
-- base: terse
do
  local s = obj.status or {}
  local all = #(s.containerStatuses or {}) > 0 and not (obj.spec or {}).readinessGates
  for _, f in ipairs({ "containerStatuses", "initContainerStatuses" }) do
    for _, c in ipairs(s[f] or {}) do all = all and c.ready end
  end
  if all then s.conditions = { { type = "Ready", status = "True" } } end
end
