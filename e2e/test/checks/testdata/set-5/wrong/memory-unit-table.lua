-- Memory limits are summed with a unit table that lacks decimal units, so 1G raises an error.
-- base: shipped
local UNIT, totalMi = { Ki = 1 / 1024, Mi = 1, Gi = 1024, [""] = 1 / 1048576 }, 0
for _, c in ipairs(obj.spec.containers or {}) do
  local limit = ((c.resources or {}).limits or {}).memory
  if limit then
    local n, unit = tostring(limit):match("^([%d.]+)(%a*)$")
    totalMi = totalMi + tonumber(n) * UNIT[unit]
  end
end
if obj.status and obj.status.reason == "Evicted" then obj.status.message = "Evicted with a limit of " .. totalMi .. "Mi" end
