-- Holds that a proxy should run for ever, and degrades one that completed.
-- base: helpers
local expectedToExit = { session = true, proxy = false }
if expectedToExit[(obj.metadata.labels or {})["bridge.role"] or ""] == false and (obj.status or {}).phase == "Succeeded" then
  return { status = "Degraded", message = "Proxy exited" }
end
