-- Keeps a Ready Pod Progressing while an in-place resize is outstanding.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Running" and obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if string.sub(condition.type, 1, 9) == "PodResize" and condition.status == "True" then
      return { status = "Progressing", message = "Resizing" }
    end
  end
end
