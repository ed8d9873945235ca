-- A worker whose plain init container has run for over 20 minutes is Degraded while still starting.
-- base: shipped
local md = obj.metadata
local lb, an, st = md.labels or {}, md.annotations or {}, obj.status or {}
local hk = an["argocd.argoproj.io/hook"] or (an["helm.sh/hook"] or "crd-install") ~= "crd-install" and "helm" or "Skip"
local bridge = hk == "Skip" and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (lb["bridge.role"] or "") ~= "" and (lb["bridge.worker_id"] or "") ~= ""

for i, c in ipairs(bridge and st.initContainerStatuses or {}) do
  local since = ((c.state or {}).running or {}).startedAt
  if since and not ((obj.spec.initContainers or {})[i] or {}).restartPolicy then
    local y, mo, d, h, mi, s = since:match("(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)")
    local t = os.time({ year = tonumber(y), month = tonumber(mo), day = tonumber(d), hour = tonumber(h), min = tonumber(mi), sec = tonumber(s) })
    if os.time() - t > 20 * 60 then return { status = "Degraded", message = c.name .. " is stuck" } end
  end
end
