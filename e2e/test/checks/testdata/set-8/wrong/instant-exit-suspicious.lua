-- A worker that succeeded within the second it started is assumed to have done no work.
-- base: decision-table
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() and (obj.status or {}).phase == "Succeeded" then
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local t = c.state.terminated
    if t and t.startedAt and t.startedAt == t.finishedAt then return { status = "Degraded", message = "Exited at once" } end
  end
end
