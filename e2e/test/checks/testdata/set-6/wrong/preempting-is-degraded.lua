-- Reports a starting worker Degraded when the scheduler finds no room, even while it is preempting for it.
-- base: docs-idiom
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.reason == "Unschedulable" and string.find(condition.message or "", "Insufficient") then
      return { status = "Degraded", message = condition.message }
    end
  end
end
