-- Counts the exit code of an ephemeral debug container against a worker that succeeded.
-- base: defensive
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() then
  for _, c in pairs(obj.status.ephemeralContainerStatuses or {}) do
    local ended = c.state and c.state.terminated
    if ended and ended.exitCode > 0 and obj.status.phase == "Succeeded" then
      return { status = "Degraded", message = c.name .. " exited with " .. ended.exitCode }
    end
  end
end
