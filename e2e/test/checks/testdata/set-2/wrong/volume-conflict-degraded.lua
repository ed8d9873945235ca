-- Calls a Pod Degraded when the scheduler reports a volume zone conflict.
-- base: docs-idiom
if obj.status ~= nil and obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.reason == "Unschedulable" and string.find(condition.message or "", "volume node affinity conflict", 1, true) then
      hs = {}
      hs.status = "Degraded"
      hs.message = condition.message
      return hs
    end
  end
end
