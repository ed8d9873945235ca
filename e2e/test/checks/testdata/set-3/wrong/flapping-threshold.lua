-- Ten or more restarts degrade a Pod even though it is Ready now.
-- base: docs-idiom
local restartTotal = 0
if obj.status ~= nil and obj.status.containerStatuses ~= nil then
  for i, c in ipairs(obj.status.containerStatuses) do
    restartTotal = restartTotal + (c.restartCount or 0)
  end
end
if restartTotal >= 10 then
  hs = {}
  hs.status = "Degraded"
  hs.message = "Pod is flapping"
  return hs
end
