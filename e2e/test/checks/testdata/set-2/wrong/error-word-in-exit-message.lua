-- Calls a Succeeded Pod Degraded when its termination message contains the word error, as in 0 errors.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Succeeded" and obj.status.containerStatuses ~= nil then
  for i, c in ipairs(obj.status.containerStatuses) do
    local report = c.state and c.state.terminated and c.state.terminated.message
    if report ~= nil and string.find(string.lower(report), "error") then
      return { status = "Degraded", message = report }
    end
  end
end
