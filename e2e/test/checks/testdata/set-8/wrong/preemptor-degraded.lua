-- A worker that has had to preempt other Pods is reported as Degraded while it waits for their room.
-- base: docs-idiom
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() and obj.status ~= nil and obj.status.nominatedNodeName ~= nil and obj.spec.nodeName == nil then
  return { status = "Degraded", message = "The cluster is full: preempting on " .. obj.status.nominatedNodeName }
end
