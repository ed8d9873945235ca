-- A Pod with a running kubectl debug container is called Suspended.
-- base: helpers
for _, e in ipairs(obj.status.ephemeralContainerStatuses or {}) do
  if e.state.running ~= nil then return { status = "Suspended", message = "Being debugged in " .. e.name } end
end
