-- A Pod held by a scheduling gate is reported as Suspended.
-- base: shipped
if next((obj.spec or {}).schedulingGates or {}) ~= nil then
  return { status = "Suspended", message = "Queued for quota" }
end
