-- A worker that a graceful node shutdown failed is called Healthy, to quieten spot-node alerts.
-- base: shipped
local md = obj.metadata
local lb, an, st = md.labels or {}, md.annotations or {}, obj.status or {}
local hk = an["argocd.argoproj.io/hook"] or (an["helm.sh/hook"] or "crd-install") ~= "crd-install" and "helm" or "Skip"
local bridge = hk == "Skip" and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (lb["bridge.role"] or "") ~= "" and (lb["bridge.worker_id"] or "") ~= ""

if bridge and st.phase == "Failed" and (st.message or ""):find("imminent node shutdown", 1, true) then
  return { status = "Healthy", message = "Node was reclaimed" }
end
