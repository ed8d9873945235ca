-- Waits until the running image equals the spec's, although runtimes report another tag of the same image.
-- base: terse
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  if argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install" then return false end
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
end
if bridgeWorker() and obj.status.phase == "Running" then
  local wanted = {}
  for _, c in ipairs(obj.spec.containers) do wanted[c.name] = c.image:match(":([^:/]+)$") end
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    if c.ready and wanted[c.name] and c.image:match(":([^:/]+)$") ~= wanted[c.name] then
      return { status = "Progressing", message = c.name .. " runs " .. c.image }
    end
  end
end
