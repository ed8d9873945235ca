-- Calls a ready Pod Degraded when an in-place resize cannot be met.
-- base: rules
local alarms = { ["PodResizePending/Infeasible"] = "Degraded" }
for _, c in pairs((obj.status or {}).conditions or {}) do
  local verdict = alarms[c.type .. "/" .. (c.reason or "")]
  if verdict then return { status = verdict, message = c.message } end
end
