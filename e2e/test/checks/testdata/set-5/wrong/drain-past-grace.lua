-- A worker that was Ready once and has been not Ready for longer than its grace period is Degraded.
-- base: terse
local md = obj.metadata
local lb, an, st = md.labels or {}, md.annotations or {}, obj.status or {}
local hk = an["argocd.argoproj.io/hook"] or (an["helm.sh/hook"] or "crd-install") ~= "crd-install" and "helm" or "Skip"
local bridge = hk == "Skip" and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (lb["bridge.role"] or "") ~= "" and (lb["bridge.worker_id"] or "") ~= ""

if bridge and st.phase == "Running" then
  local cutoff = os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - (obj.spec.terminationGracePeriodSeconds or 30))
  local since = ((((st.containerStatuses or {})[1] or {}).state or {}).running or {}).startedAt
  for _, c in ipairs(st.conditions or {}) do
    local at = c.lastTransitionTime
    if c.type == "Ready" and c.status == "False" and since and at and at > since and at < cutoff then
      return { status = "Degraded", message = "Drain is overdue" }
    end
  end
end
