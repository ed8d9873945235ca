-- Allows a finished worker's sidecars exit codes 0, 137 and 143 only, so another code spoils a run that succeeded.
-- base: defensive
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Succeeded" then
  local expected = { [0] = true, [137] = true, [143] = true }
  for _, c in ipairs(obj.status.initContainerStatuses or {}) do
    local code = ((c.state or {}).terminated or {}).exitCode or 0
    if not expected[code] then return { status = "Degraded", message = c.name .. " exited with " .. code } end
  end
end
