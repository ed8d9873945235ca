-- A running worker that has been unready for more than two hours is called Degraded.
-- base: shipped
if ((obj.metadata or {}).labels or {})["bridge.worker_id"] and (obj.status or {}).phase == "Running" then
  local cutoff = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 2 * 3600)
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.type == "Ready" and c.status == "False" and (c.lastTransitionTime or cutoff) < cutoff then
      return { status = "Degraded", message = "Drain is overdue" }
    end
  end
end
