-- Shows a Pod held by a scheduling gate as Suspended instead of Progressing.
-- base: docs-idiom
if obj.spec.schedulingGates ~= nil and #obj.spec.schedulingGates > 0 then
  hs = {}
  hs.status = "Suspended"
  hs.message = "Held by " .. obj.spec.schedulingGates[1].name
  return hs
end
