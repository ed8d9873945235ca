-- Calls a Pod Degraded after twenty restarts in all, even if it is Ready now.
-- base: shipped
local function restarts(list, i)
  if not list or not list[i] then return 0 end
  return (list[i].restartCount or 0) + restarts(list, i + 1)
end
if restarts((obj.status or {}).containerStatuses, 1) >= 20 then return { status = "Degraded", message = "Flapping" } end
