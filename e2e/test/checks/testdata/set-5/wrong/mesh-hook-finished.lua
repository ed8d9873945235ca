-- A running hook is Healthy once everything but its mesh proxy has exited 0.
-- base: shipped
if (obj.metadata.annotations or {})["argocd.argoproj.io/hook"] and (obj.status or {}).phase == "Running" then
  local mesh, done, all = 0, 0, obj.status.containerStatuses or {}
  for _, c in ipairs(all) do
    if c.name == "istio-proxy" or c.name == "linkerd-proxy" then mesh = mesh + 1
    elseif ((c.state or {}).terminated or {}).exitCode == 0 then done = done + 1 end
  end
  if mesh > 0 and done > 0 and mesh + done == #all then return { status = "Healthy", message = "Only the mesh proxy is left" } end
end
