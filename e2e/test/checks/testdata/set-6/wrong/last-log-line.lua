-- Quotes the last line of a termination message with a pattern that gives nil, and an error, when the message ends in a newline.
-- base: shipped
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Failed" then
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local said = ((c.state or {}).terminated or {}).message
    if said and said:find("\n") then
      return { status = "Degraded", message = c.name .. ": " .. said:match("([^\n]+)$") }
    end
  end
end
