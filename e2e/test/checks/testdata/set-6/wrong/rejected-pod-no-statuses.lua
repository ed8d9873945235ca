-- Reads the first container's status of a failed worker, which one rejected by the kubelet does not have.
-- base: terse
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Failed" then
  local ended = obj.status.containerStatuses[1].state.terminated or {}
  return { status = "Degraded", message = ended.reason or obj.status.reason or "Failed" }
end
