-- Parses the memory limit of an OOM-killed container as Mi, and raises an error on other units.
-- base: shipped
for i, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local limit = (((obj.spec.containers[i] or {}).resources or {}).limits or {}).memory
  if limit and obj.status.phase == "Failed" and ((c.state or {}).terminated or {}).reason == "OOMKilled" then
    local mi = tonumber((string.gsub(limit, "Mi$", "")))
    return { status = "Degraded", message = "Out of memory; try " .. mi * 2 .. "Mi" }
  end
end
