-- Says Progressing for a worker that failed in a node shutdown, expecting it to be replaced.
-- base: rule-table
local NOT_OUR_FAULT = { Shutdown = true, NodeShutdown = true, Terminated = true }
if (obj.metadata.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and obj.status and NOT_OUR_FAULT[obj.status.reason or ""] then
  return { status = "Progressing", message = "Waiting for a replacement worker" }
end
