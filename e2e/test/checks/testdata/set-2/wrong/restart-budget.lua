-- Calls a Pod Degraded after more than 25 restarts in all, even when it is Ready again.
-- base: defensive
local RESTART_BUDGET = 25
local restarts = 0
for _, container in pairs(type(obj.status) == "table" and obj.status.containerStatuses or {}) do
  restarts = restarts + (tonumber(container.restartCount) or 0)
end
if restarts > RESTART_BUDGET then return { status = "Degraded", message = ("%d restarts"):format(restarts) } end
