-- A worker that is still Pending an hour after it was created is called Degraded.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() and (obj.status or {}).phase == "Pending" and obj.metadata.creationTimestamp then
  if obj.metadata.creationTimestamp < os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - 3600) then
    return { status = "Degraded", message = "Pending for over an hour" }
  end
end
