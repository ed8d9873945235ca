-- Degrades a Pod after more than twenty restarts in all, even though it is Ready again.
-- base: defensive
do
  local total = 0
  for _, container in pairs(type(obj.status) == "table" and obj.status.containerStatuses or {}) do
    total = total + (tonumber(container.restartCount) or 0)
  end
  if total > 20 then return { status = "Degraded", message = string.format("%d restarts", total) } end
end
