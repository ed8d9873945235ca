-- Calls a Pod Degraded when the scheduler reports too few GPUs, though it is only starting.
-- base: shipped
for _, c in ipairs((obj.status or {}).conditions or {}) do
  if c.reason == "Unschedulable" and string.find(c.message or "", "Insufficient %S+/gpu") then
    return { status = "Degraded", message = c.message }
  end
end
