-- Any termination message with the word error makes a Succeeded Pod Degraded.
-- base: terse
for _, c in ipairs(obj.status.containerStatuses or {}) do
  local ok, said = pcall(function() return c.state.terminated.message:lower() end)
  if ok and said:find("error") then return { status = "Degraded", message = said } end
end
