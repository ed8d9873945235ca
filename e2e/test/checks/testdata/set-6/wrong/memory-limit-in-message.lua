-- Parses the memory limit as Mi for an out-of-memory hint, and raises an error for a limit in Gi.
-- base: pod-object
for i, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local limit = ((obj.spec.containers[i].resources or {}).limits or {}).memory
  if limit and obj.status.phase == "Failed" and ((c.state or {}).terminated or {}).reason == "OOMKilled" then
    local mebibytes = tonumber((limit:gsub("Mi$", "")))
    return { status = "Degraded", message = "Out of memory; try " .. mebibytes * 2 .. "Mi" }
  end
end
