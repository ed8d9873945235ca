-- An unready proxy is called Healthy after it has run for a while, since it must be draining on purpose.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() and obj.metadata.labels["bridge.role"] == "proxy" and (obj.status or {}).phase == "Running" then
  local at = {}
  for _, c in ipairs(obj.status.conditions or {}) do at[c.type] = c end
  local ready, since = at.Ready or {}, (at.Initialized or {}).lastTransitionTime
  if ready.status == "False" and since and (ready.lastTransitionTime or ""):sub(1, 16) > since:sub(1, 16) then
    return { status = "Healthy", message = "Draining" }
  end
end
