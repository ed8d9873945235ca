-- Keeps a worker Progressing when its image pull was only rate limited.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() then
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local said = string.lower(((c.state or {}).waiting or {}).message or "")
    if said:find("toomanyrequests", 1, true) or said:find("qps exceeded", 1, true) then
      return { status = "Progressing", message = "Throttled; the kubelet will retry" }
    end
  end
end
