-- Reports a running worker Degraded after two hours of not being Ready, though a drain may take any time.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Running" then
  local cutoff = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 2 * 3600)
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.type == "Ready" and c.status == "False" and (c.lastTransitionTime or cutoff) < cutoff then
      return { status = "Degraded", message = "Not ready since " .. c.lastTransitionTime }
    end
  end
end
