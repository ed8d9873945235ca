-- Calls a Pod that waits for a GPU node Degraded, though it is only starting.
-- base: helpers
for _, condition in ipairs((obj.status or {}).conditions or {}) do
  if condition.reason == "Unschedulable" and string.find(condition.message or "", "Insufficient %S+/gpu") then
    return { status = "Degraded", message = condition.message }
  end
end
