-- A run-once Pod is Healthy when only its mesh proxy still runs.
-- base: shipped
if obj.spec.restartPolicy ~= "Always" and obj.status.phase == "Running" then
  local proxy, unfinished = false, 0
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    if c.name == "istio-proxy" or c.name == "linkerd-proxy" then proxy = true
    elseif not (c.state.terminated and c.state.terminated.exitCode == 0) then unfinished = unfinished + 1 end
  end
  if proxy and unfinished == 0 then return { status = "Healthy", message = "Work is done" } end
end
