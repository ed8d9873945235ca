-- Holds a Pod at Progressing while a debug container runs in it.
-- base: terse
for _, d in ipairs((obj.status or {}).ephemeralContainerStatuses or {}) do
  if (d.state or {}).running then return { status = "Progressing", message = "Being debugged in " .. d.name } end
end
