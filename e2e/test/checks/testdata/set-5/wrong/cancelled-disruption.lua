-- Any DisruptionTarget condition counts as a drain, even one that was reset to False.
-- base: shipped
if (obj.status or {}).phase == "Running" then
  local seen = {}
  for _, c in pairs(obj.status.conditions or {}) do seen[c.type] = c.status end
  if seen.DisruptionTarget and seen.Ready == "True" then return { status = "Progressing", message = "Being evicted" } end
end
