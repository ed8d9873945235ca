-- A Ready Pod with a deferred in-place resize is called Progressing.
-- base: shipped
local byType = {}
for _, c in ipairs(obj.status.conditions or {}) do byType[c.type] = c end
local resize = byType.PodResizePending or byType.PodResizeInProgress
if resize and resize.status == "True" and obj.status.phase == "Running" then
  return { status = "Progressing", message = "Resizing" }
end
