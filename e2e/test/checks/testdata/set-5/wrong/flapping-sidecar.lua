-- A Ready worker is Degraded once a native sidecar has restarted more than 12 times in its life.
-- base: rule-table
local md = obj.metadata
local lb, an, st = md.labels or {}, md.annotations or {}, obj.status or {}
local hk = an["argocd.argoproj.io/hook"] or (an["helm.sh/hook"] or "crd-install") ~= "crd-install" and "helm" or "Skip"
local bridge = hk == "Skip" and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (lb["bridge.role"] or "") ~= "" and (lb["bridge.worker_id"] or "") ~= ""

if bridge and st.phase == "Running" then
  local n, i, list = 0, 1, st.initContainerStatuses or {}
  while list[i] do n, i = math.max(n, list[i].restartCount or 0), i + 1 end
  if n > 12 then return { status = "Degraded", message = "A sidecar is flapping" } end
end
