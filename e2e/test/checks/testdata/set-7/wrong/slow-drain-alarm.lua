-- Calls a running worker Degraded once it has not been Ready for longer than its grace period.
-- base: shipped
if (obj.metadata.labels or {})["bridge.worker_id"] and (obj.status or {}).phase == "Running" then
  local limit = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - (obj.spec.terminationGracePeriodSeconds or 3600))
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.type == "Ready" and c.status == "False" and (c.lastTransitionTime or limit) < limit then
      return { status = "Degraded", message = "Drain is overdue" }
    end
  end
end
