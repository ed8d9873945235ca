-- A worker that succeeded within the second it started is called Degraded.
-- base: shipped
if (obj.metadata.labels or {})["bridge.worker_id"] and obj.status.phase == "Succeeded" then
  local t = (((obj.status.containerStatuses or {})[1] or {}).state or {}).terminated
  if t and t.startedAt and t.startedAt == t.finishedAt then return { status = "Degraded", message = "Exited at once" } end
end
