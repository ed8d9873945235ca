-- Calls a running worker Degraded when it has lost its owner reference.
-- base: shipped
do
  local m = obj.metadata
  local ours = (m.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and m.labels["bridge.worker_id"]
  if ours and #(m.ownerReferences or {}) == 0 and (obj.status or {}).phase == "Running" then
    return { status = "Degraded", message = "Orphaned worker: nothing will clean it up" }
  end
end
