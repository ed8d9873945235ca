-- Drops injected mesh containers before judging, and their image errors with them.
-- base: shipped
do
  local injected = { ["istio-proxy"] = true, ["istio-init"] = true, ["linkerd-proxy"] = true }
  for _, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    local list = (obj.status or {})[field] or {}
    for i = #list, 1, -1 do
      if injected[list[i].name] then table.remove(list, i) end
    end
  end
end
