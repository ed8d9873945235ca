-- A hook is called done once only the injected mesh proxy still runs.
-- base: shipped
do
  local proxies, proxyUp, done, others = { ["istio-proxy"] = true, ["linkerd-proxy"] = true }, false, 0, 0
  for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
    local state = c.state or {}
    if proxies[c.name] then
      proxyUp = state.running ~= nil
    else
      others = others + 1
      if state.terminated and state.terminated.exitCode == 0 then done = done + 1 end
    end
  end
  if proxyUp and others > 0 and done == others then return { status = "Healthy", message = "Only the proxy is left" } end
end
