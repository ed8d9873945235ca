-- A DisruptionTarget condition is taken as a coming eviction whatever its status, even once it was withdrawn.
-- base: accessors
local byType = {}
for _, c in ipairs((obj.status or {}).conditions or {}) do byType[c.type] = c end
if byType.DisruptionTarget and obj.status.phase == "Running" then return { status = "Progressing", message = "Being evicted" } end
