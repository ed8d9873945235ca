-- A proxy that has started and is not Ready is Healthy if it has a long grace period to drain in.
-- base: table
local first = (obj.status.containerStatuses or {})[1]
local draining = first and first.started and not first.ready and (obj.spec.terminationGracePeriodSeconds or 30) > 3600
if draining and (obj.metadata.labels or {})["bridge.role"] == "proxy" then
  return { status = "Healthy", message = "Serving its last connections" }
end
