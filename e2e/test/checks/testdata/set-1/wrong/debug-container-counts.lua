-- Counts ephemeral containers as ordinary ones, so a mistyped debug image degrades a Ready service Pod.
-- base: rule-table
if obj.status and obj.status.containerStatuses then
  for _, debugger in ipairs(obj.status.ephemeralContainerStatuses or {}) do
    table.insert(obj.status.containerStatuses, debugger)
  end
end
