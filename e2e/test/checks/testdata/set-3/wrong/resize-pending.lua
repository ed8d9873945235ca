-- A Ready Pod is held at Progressing while an in-place resize is deferred.
-- base: decision-table
do
  local byType = {}
  for _, c in ipairs((obj.status or {}).conditions or {}) do byType[c.type] = c end
  local resize = byType.PodResizePending or byType.PodResizeInProgress
  if resize and obj.status.phase == "Running" then return { status = "Progressing", message = "Resizing" } end
end
