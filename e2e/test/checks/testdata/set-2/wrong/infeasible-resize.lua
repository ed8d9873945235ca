-- Calls a Ready Pod Degraded when an in-place resize does not fit its node.
-- base: shipped
do
  local byType = {}
  for _, c in ipairs((obj.status or {}).conditions or {}) do byType[c.type] = c end
  if byType.PodResizePending and byType.PodResizePending.reason == "Infeasible" then
    return { status = "Degraded", message = byType.PodResizePending.message }
  end
end
