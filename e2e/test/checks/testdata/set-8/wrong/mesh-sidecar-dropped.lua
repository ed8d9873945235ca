-- The mesh's containers are filtered out before the check runs, which hides their image errors.
-- base: shipped
local injected = { ["istio-proxy"] = true, ["istio-init"] = true, ["linkerd-proxy"] = true }
for _, field in ipairs({ "containerStatuses", "initContainerStatuses" }) do
  local list = (obj.status or {})[field] or {}
  for i = #list, 1, -1 do
    if injected[list[i].name] then table.remove(list, i) end
  end
end
