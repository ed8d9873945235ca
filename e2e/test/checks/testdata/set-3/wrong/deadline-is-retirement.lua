-- A worker that reached activeDeadlineSeconds is considered to have retired normally.
-- base: defensive
do
  local retired = { DeadlineExceeded = "Reached its maximum lifetime" }
  local note = retired[(obj.status or {}).reason or ""]
  if note and ((obj.metadata or {}).labels or {})["bridge.role"] then return { status = "Healthy", message = note } end
end
