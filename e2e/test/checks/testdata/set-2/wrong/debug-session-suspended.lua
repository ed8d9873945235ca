-- Reports a Pod as Suspended while an ephemeral debug container runs in it.
-- base: terse
for _, e in ipairs((obj.status or {}).ephemeralContainerStatuses or {}) do
  if (e.state or {}).running then return { status = "Suspended", message = "Being debugged: " .. e.name } end
end
