-- Reports a Pod with a scheduling gate as Suspended.
-- base: docs-idiom
if obj.spec.schedulingGates ~= nil and #obj.spec.schedulingGates > 0 then
  hs = {}
  hs.status = "Suspended"
  hs.message = "Held by " .. obj.spec.schedulingGates[1].name
  return hs
end
