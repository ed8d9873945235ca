-- The conditions of readiness gates are looked up without a guard, and a gate has none until its controller writes one.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if (obj.status or {}).phase == "Running" and bridgeWorker() then
  local found = {}
  for _, c in ipairs(obj.status.conditions or {}) do found[c.type] = c end
  for _, gate in ipairs(obj.spec.readinessGates or {}) do
    if found[gate.conditionType].status ~= "True" then obj.status.message = "Waiting for " .. gate.conditionType end
  end
end
