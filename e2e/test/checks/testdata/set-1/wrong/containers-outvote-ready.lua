-- Recomputes Ready from the containers unless there are gates, and so trusts stale flags on a node that went silent.
-- base: shipped
if obj.status and obj.status.containerStatuses and not obj.spec.readinessGates then
  local count = 0
  for _, c in ipairs(obj.status.containerStatuses) do count = count + (c.ready and 1 or 0) end
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.type == "Ready" and count == #obj.spec.containers then c.status = "True" end
  end
end
