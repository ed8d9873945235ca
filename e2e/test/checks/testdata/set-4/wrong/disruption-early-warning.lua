-- A Ready Pod marked as a disruption target is Degraded before anything has happened.
-- base: shipped
local list = obj.status.conditions or {}
for i = #list, 1, -1 do
  if list[i].type == "DisruptionTarget" and list[i].status == "True" and obj.status.phase == "Running" then
    return { status = "Degraded", message = list[i].reason }
  end
end
