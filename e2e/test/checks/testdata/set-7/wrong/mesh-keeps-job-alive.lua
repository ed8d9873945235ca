-- Calls a Pod done when only its mesh proxy is still running.
-- base: shipped
if obj.spec.restartPolicy ~= "Always" then
  local mesh, done, rest = { ["istio-proxy"] = true, ["linkerd-proxy"] = true }, 0, 0
  local proxied = false
  for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
    local s = c.state or {}
    if mesh[c.name] then proxied = s.running ~= nil
    elseif s.terminated and s.terminated.exitCode == 0 then done = done + 1
    else rest = rest + 1 end
  end
  if proxied and done > 0 and rest == 0 then return { status = "Healthy", message = "Work is done" } end
end
