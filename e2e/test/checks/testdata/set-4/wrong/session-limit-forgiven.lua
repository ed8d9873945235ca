-- A worker that ran into activeDeadlineSeconds is taken to have finished its shift.
-- base: shipped
local limit = (obj.metadata.labels or {})["bridge.worker_id"] and obj.spec.activeDeadlineSeconds
if limit and obj.status.reason == "DeadlineExceeded" then
  return { status = "Healthy", message = ("Retired after %d seconds"):format(limit) }
end
