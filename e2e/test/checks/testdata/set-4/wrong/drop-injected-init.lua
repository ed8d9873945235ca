-- Removes injected init containers before judging, and their image errors with them.
-- base: shipped
do
  local list = obj.status.initContainerStatuses or {}
  for i = #list, 1, -1 do
    if list[i].name:find("^vault%-") or list[i].name:find("^istio%-") then table.remove(list, i) end
  end
end
