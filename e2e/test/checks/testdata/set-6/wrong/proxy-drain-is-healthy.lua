-- Calls a proxy Healthy once it has started, to keep draining proxies from holding up a sync.
-- base: decision-table
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.metadata.labels["bridge.role"] == "proxy" and obj.status.phase == "Running" then
  local started = true
  for _, c in ipairs(obj.status.containerStatuses or {}) do started = started and c.started == true end
  if started then return { status = "Healthy", message = "Proxy is up" } end
end
