-- A Ready Pod is Degraded once a native sidecar has restarted five times.
-- base: defensive
do
  local restarts = 0
  for _, c in ipairs(obj.status.initContainerStatuses or {}) do
    if c.state and c.state.running then restarts = math.max(restarts, c.restartCount or 0) end
  end
  if restarts >= 5 then return { status = "Degraded", message = "Sidecar is flapping" } end
end
