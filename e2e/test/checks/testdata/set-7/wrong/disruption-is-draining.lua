-- Takes a DisruptionTarget condition for draining without reading its status.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Running" then
  local seen = {}
  for i, condition in ipairs(obj.status.conditions or {}) do seen[condition.type] = condition.status end
  if seen.DisruptionTarget then return { status = "Progressing", message = "About to be evicted" } end
end
