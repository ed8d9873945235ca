-- Answers Progressing as soon as DisruptionTarget is set, although the worker is still Ready.
-- base: pod-class
local function hasCondition(name)
  for _, c in ipairs(obj.status and obj.status.conditions or {}) do
    if c.type == name then return c.status == "True" end
  end
end
if hasCondition("DisruptionTarget") and obj.status.phase == "Running" then
  return { status = "Progressing", message = "About to be evicted" }
end
