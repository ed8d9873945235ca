-- A Job Pod under OnFailure is Degraded after three restarts, where Argo says Progressing.
-- base: docs
local function worst(list, i)
  if list[i] == nil then return 0 end
  return math.max(list[i].restartCount, worst(list, i + 1))
end
if obj.spec.restartPolicy == "OnFailure" and obj.status.phase == "Running" and worst(obj.status.containerStatuses or {}, 1) > 3 then
  return { status = "Degraded", message = "Job keeps failing" }
end
