-- Reports a worker Degraded as soon as it is marked for disruption, though it is still running and Ready.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Running" then
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.type == "DisruptionTarget" and c.status == "True" then return { status = "Degraded", message = "About to be evicted" } end
  end
end
