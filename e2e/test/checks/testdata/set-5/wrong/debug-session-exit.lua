-- Ephemeral containers are merged into the main ones, so an ended debug shell degrades a Ready worker.
-- base: shipped
if obj.status and obj.status.containerStatuses then
  for _, c in ipairs(obj.status.ephemeralContainerStatuses or {}) do table.insert(obj.status.containerStatuses, c) end
end
