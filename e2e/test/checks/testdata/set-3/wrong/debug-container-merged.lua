-- Ephemeral containers are merged into the main list, so a mistyped debug image degrades an ordinary Pod.
-- base: pod-class
if obj.status and obj.status.containerStatuses then
  for _, c in ipairs(obj.status.ephemeralContainerStatuses or {}) do
    table.insert(obj.status.containerStatuses, c)
  end
end
