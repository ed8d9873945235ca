-- Calls a run-once Pod Healthy when only its mesh proxy is still running.
-- base: pod-class
local function onlyProxyLeft(statuses)
  local proxy, done = 0, 0
  for _, c in ipairs(statuses) do
    local state = c.state or {}
    if (c.name == "istio-proxy" or c.name == "linkerd-proxy") and state.running then proxy = proxy + 1
    elseif state.terminated and state.terminated.exitCode == 0 then done = done + 1 end
  end
  return proxy > 0 and done > 0 and proxy + done == #statuses
end
if obj.spec.restartPolicy ~= "Always" and onlyProxyLeft((obj.status or {}).containerStatuses or {}) then
  return { status = "Healthy", message = "Work is done" }
end
