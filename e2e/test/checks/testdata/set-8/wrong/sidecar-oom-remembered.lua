-- A ready worker is degraded for good once one of its sidecars has been killed for memory.
-- base: terse
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
for _, c in pairs(bridgeWorker() and obj.status and obj.status.initContainerStatuses or {}) do
  if ((c.lastState or {}).terminated or {}).reason == "OOMKilled" then return { status = "Degraded", message = c.name .. " ran out of memory" } end
end
