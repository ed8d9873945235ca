-- Holds a Ready Pod at Progressing while an in-place resize waits for room.
-- base: shipped
do
  local by = {}
  for _, c in ipairs((obj.status or {}).conditions or {}) do by[c.type] = c end
  local resize = by.PodResizePending or by.PodResizeInProgress
  if resize and obj.status.phase == "Running" then return { status = "Progressing", message = resize.reason or "Resizing" } end
end
