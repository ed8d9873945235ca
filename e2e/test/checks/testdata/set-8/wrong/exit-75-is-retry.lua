-- Exit code 75 (temporary failure) is read as a request for a retry, not as a failure.
-- base: accessors
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
local EX_TEMPFAIL = 75
local first = ((obj.status or {}).containerStatuses or {})[1]
if bridgeWorker() and first and first.state.terminated and first.state.terminated.exitCode == EX_TEMPFAIL then
  return { status = "Progressing", message = "The orchestrator will retry" }
end
