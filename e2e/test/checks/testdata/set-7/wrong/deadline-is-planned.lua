-- Takes a worker that reached activeDeadlineSeconds for a planned retirement.
-- base: helpers
local retired = obj.spec.activeDeadlineSeconds and (obj.status or {}).reason == "DeadlineExceeded"
if retired and (obj.metadata.labels or {})["bridge.role"] then return { status = "Healthy", message = "Reached its maximum age" } end
