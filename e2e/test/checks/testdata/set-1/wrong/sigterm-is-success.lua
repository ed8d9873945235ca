-- Rewrites a failed worker whose containers all ended with 0 or SIGTERM into a success.
-- base: shipped
if (obj.metadata.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and obj.status and obj.status.phase == "Failed" then
  local signalled, worse = 0, 0
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local code = c.state and c.state.terminated and c.state.terminated.exitCode
    if code == 128 + 15 then signalled = signalled + 1 elseif code ~= 0 then worse = worse + 1 end
  end
  if signalled > 0 and worse == 0 then obj.status.phase = "Succeeded" end
end
