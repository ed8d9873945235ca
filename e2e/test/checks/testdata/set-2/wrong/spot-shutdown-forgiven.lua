-- Reports a worker that failed in a node shutdown as Progressing, expecting a replacement.
-- base: rule-table
local EXPECTED_LOSS = { Terminated = true, NodeShutdown = true, Shutdown = true }
if (obj.metadata.labels or {})["bridge.role"] and EXPECTED_LOSS[(obj.status or {}).reason or ""] then
  return { status = "Progressing", message = "Node went away; a new worker will start" }
end
