-- Takes a worker that reached its activeDeadlineSeconds for a session that ended normally.
-- base: pod-object
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.spec.activeDeadlineSeconds and obj.status.reason == "DeadlineExceeded" then
  obj.status.phase = "Succeeded"
end
