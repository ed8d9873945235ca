-- Leaves a failed Pod of a Job Progressing, because the Job will retry it.
-- base: defensive
local function controlledBy(kind)
  for _, ref in ipairs(obj.metadata.ownerReferences or {}) do
    if ref.controller and ref.kind == kind then return true end
  end
  return false
end
if controlledBy("Job") and obj.status.phase == "Failed" then return { status = "Progressing", message = "The Job decides" } end
