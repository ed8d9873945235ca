-- Degrades a Succeeded Pod whose sidecar had to be killed at the end of the run.
-- base: helpers
local function killedInit(status)
  for _, c in ipairs(status.initContainerStatuses or {}) do
    local ended = (c.state or {}).terminated
    if ended and ended.exitCode == 137 then return c.name end
  end
end
local killed = obj.status and obj.status.phase == "Succeeded" and killedInit(obj.status)
if killed then return { status = "Degraded", message = killed .. " was killed" } end
