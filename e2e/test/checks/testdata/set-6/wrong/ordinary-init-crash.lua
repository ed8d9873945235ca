-- Improves on Argo by reporting an ordinary Pod Degraded once an init container has crashed five times.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if not bridgeWorker() and obj.spec.restartPolicy == "Always" then
  local inits, i = (obj.status or {}).initContainerStatuses or {}, 1
  while inits[i] do
    if not inits[i].ready and inits[i].restartCount >= 5 then return { status = "Degraded", message = inits[i].name .. " keeps crashing" } end
    i = i + 1
  end
end
