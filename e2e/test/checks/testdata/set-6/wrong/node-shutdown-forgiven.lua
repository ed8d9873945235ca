-- Calls a Pod that failed in a node shutdown Healthy, to silence alerts from spot nodes.
-- base: terse
local routine = { Terminated = true, NodeShutdown = true, Shutdown = true }
if obj.status and routine[obj.status.reason or ""] then return { status = "Healthy", message = "Node was shut down" } end
