-- The memory limit is parsed as Mi or Gi for a message, which is an error for other units.
-- base: pod-class
for i, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local ended = (c.state or {}).terminated
  local limit = (((((obj.spec or {}).containers or {})[i] or {}).resources or {}).limits or {}).memory
  if ended and ended.reason == "OOMKilled" and limit and obj.status.phase == "Failed" then
    local n, unit = limit:match("^(%d+)([MG])i$")
    return { status = "Degraded", message = ("Out of memory at %d MiB"):format(n * (unit == "G" and 1024 or 1)) }
  end
end
