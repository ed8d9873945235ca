-- Calls a worker that succeeded in the same second that it started Degraded.
-- base: shipped
do
  local s = obj.status or {}
  local first = (s.containerStatuses or {})[1]
  local t = first and first.state and first.state.terminated
  if (obj.metadata.labels or {})["bridge.worker_id"] and s.phase == "Succeeded" and t and t.startedAt and t.startedAt == t.finishedAt then
    return { status = "Degraded", message = "Worker exited without doing any work" }
  end
end
