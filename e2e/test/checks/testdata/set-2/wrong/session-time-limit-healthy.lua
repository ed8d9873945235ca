-- Treats a session that reaches its activeDeadlineSeconds as having ended normally.
-- base: pod-class
local function expiredSession(p)
  local role = p.metadata.labels and p.metadata.labels["bridge.role"]
  return role == "session" and p.spec.activeDeadlineSeconds ~= nil and p.status ~= nil and p.status.reason == "DeadlineExceeded"
end
if expiredSession(obj) then return { status = "Healthy", message = "Session reached its time limit" } end
