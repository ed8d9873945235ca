-- Returns the status Draining, which Argo does not know, for a proxy that has started and is not Ready.
-- base: terse
local s0 = obj.status or {}
local c0 = (s0.containerStatuses or {})[1] or {}
if (obj.metadata.labels or {})["bridge.role"] == "proxy" and s0.phase == "Running" and c0.started and not c0.ready then
  return { status = "Draining", message = "Proxy is closing its connections" }
end
