-- A worker that failed because its node shut down is called Progressing, in the hope of a replacement.
-- base: classes
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
local excused = { NodeShutdown = true, Terminated = true, Shutdown = true }
if bridgeWorker() and excused[(obj.status or {}).reason or ""] then
  return { status = "Progressing", message = "Waiting for a replacement" }
end
