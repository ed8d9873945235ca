-- Drops injected mesh containers from the statuses, which hides their image errors.
-- base: decision-table
do
  local injected = { ["istio-proxy"] = true, ["linkerd-proxy"] = true }
  local statuses = (obj.status or {}).containerStatuses or {}
  for i = #statuses, 1, -1 do
    if injected[statuses[i].name] then table.remove(statuses, i) end
  end
end
