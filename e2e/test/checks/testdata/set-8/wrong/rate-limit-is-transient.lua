-- A pull refused by the registry's rate limit is excused as Progressing.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() then
  for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
    local text = (((c.state or {}).waiting or {}).message or ""):lower()
    if text:find("toomanyrequests", 1, true) or text:find("429 too many", 1, true) then
      return { status = "Progressing", message = "The registry is throttling pulls" }
    end
  end
end
