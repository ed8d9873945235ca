-- A proxy worker that reached its activeDeadlineSeconds is Healthy although its phase is Failed.
-- base: defensive
local md = obj.metadata
local lb, an, st = md.labels or {}, md.annotations or {}, obj.status or {}
local hk = an["argocd.argoproj.io/hook"] or (an["helm.sh/hook"] or "crd-install") ~= "crd-install" and "helm" or "Skip"
local bridge = hk == "Skip" and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (lb["bridge.role"] or "") ~= "" and (lb["bridge.worker_id"] or "") ~= ""

local expected = { proxy = { DeadlineExceeded = "Proxy was recycled" } }
local note = bridge and (expected[lb["bridge.role"]] or {})[st.reason or ""]
if note then return { status = "Healthy", message = note } end
