-- A Pod that failed because its node shut down is called Healthy.
-- base: docs
if obj.status ~= nil and obj.status.phase == "Failed" and obj.status.reason == "Terminated" then
  hs = {}
  hs.status = "Healthy"
  hs.message = "Spot node was reclaimed"
  return hs
end
