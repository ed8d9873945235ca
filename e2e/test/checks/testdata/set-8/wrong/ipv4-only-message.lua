-- The message is built from the parts of an IPv4 address, which raises an error on an IPv6 cluster.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
local subnetNote
if bridgeWorker() and (obj.status or {}).podIP then
  subnetNote = "subnet " .. obj.status.podIP:match("^(%d+%.%d+%.%d+)%.") .. ".0/24"
  obj.status.message = obj.status.message or subnetNote
end
