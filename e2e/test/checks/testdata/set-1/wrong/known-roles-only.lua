-- Knows only the roles session and proxy; a worker with a new role gets the built-in check.
-- base: defensive
do
  local labels = obj.metadata and obj.metadata.labels
  local role = labels and labels["bridge.role"]
  if role and role ~= "session" and role ~= "proxy" then labels["bridge.role"] = nil end
end
