-- The running image is compared with the spec as text, but the runtime may report another tag of the same image.
-- base: docs-idiom
local function bridgeWorker()
  local l, a = obj.metadata.labels or {}, obj.metadata.annotations or {}
  local h, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
  return l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= ""
    and (l["bridge.worker_id"] or "") ~= "" and (h == "Skip" or not h and (not helm or helm == "crd-install"))
end
if bridgeWorker() and obj.status ~= nil and obj.status.phase == "Running" then
  local wanted = {}
  for _, c in ipairs(obj.spec.containers) do wanted[c.name] = c.image end
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    if c.ready and c.image ~= wanted[c.name] then return { status = "Progressing", message = "Image update in progress" } end
  end
end
