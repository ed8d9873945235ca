-- A Ready Pod whose in-place resize cannot fit on its node is Degraded.
-- base: defensive
local byType = {}
for _, c in ipairs((obj.status or {}).conditions or {}) do byType[c.type] = c end
if byType.PodResizePending and byType.PodResizePending.reason == "Infeasible" then
  return { status = "Degraded", message = byType.PodResizePending.message }
end
