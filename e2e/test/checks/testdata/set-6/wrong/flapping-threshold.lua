-- Reports a Ready Pod Degraded once its containers have restarted more than twenty times in all.
-- base: pod-object
local restarts = 0
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do restarts = restarts + (c.restartCount or 0) end
if restarts > 20 then return { status = "Degraded", message = string.format("%d restarts", restarts) } end
