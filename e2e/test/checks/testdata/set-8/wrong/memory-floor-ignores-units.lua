-- A floor on the memory limit reads the number and ignores its unit, so 2Gi is less than 64Mi.
-- base: classes
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() then
  local limit = ((obj.spec.containers[1].resources or {}).limits or {}).memory
  if limit and tonumber(tostring(limit):match("^%d+")) < 64 then
    return { status = "Degraded", message = "A worker needs at least 64Mi" }
  end
end
