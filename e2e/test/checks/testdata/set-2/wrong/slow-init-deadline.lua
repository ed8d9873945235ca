-- Calls a worker Degraded when an init container has run for more than 20 minutes.
-- base: shipped
if (obj.metadata.labels or {})["bridge.worker_id"] and obj.status and obj.status.phase == "Pending" then
  local cutoff = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 20 * 60)
  for i, c in ipairs(obj.status.initContainerStatuses or {}) do
    local since = c.state and c.state.running and c.state.running.startedAt
    if since and since < cutoff and not obj.spec.initContainers[i].restartPolicy then
      return { status = "Degraded", message = c.name .. " has been running since " .. since }
    end
  end
end
