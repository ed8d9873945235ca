-- For other Pods only a previous non-zero exit counts as a restart; the built-in check counts any.
-- base: none
local l, a, st = obj.metadata.labels or {}, obj.metadata.annotations or {}, obj.status or {}
local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
local hook = argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install"
local worker = l["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= "" and not hook
local always, containers = obj.spec.restartPolicy == "Always", st.containerStatuses or {}
local function reason(c) return ((c.state or {}).waiting or {}).reason or "" end
local function image(r) return r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" end
local ready, stuck, pull, restarted = false, false, false, false
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" then ready = c.status == "True" end
end
for _, c in ipairs(containers) do
  local r = reason(c)
  if r:find("^Err") or r:find("Error$") or r:find("BackOff$") then stuck = true end
  local last = (c.lastState or {}).terminated
  if last and last.exitCode > 0 then restarted = true end
end
for _, list in ipairs({ st.initContainerStatuses or {}, containers }) do
  for _, c in ipairs(list) do
    if image(reason(c)) then pull = true end
  end
end
if st.phase == "Failed" then return { status = "Degraded" } end
if not worker and always and stuck then return { status = "Degraded" } end
if st.phase == "Succeeded" then return { status = "Healthy" } end
if worker and pull then return { status = "Degraded" } end
if st.phase == "Running" and ready and (worker or always) then return { status = "Healthy" } end
if st.phase == "Running" and not worker and always and restarted then return { status = "Degraded" } end
return { status = (st.phase == "Running" or st.phase == "Pending") and "Progressing" or "Unknown" }
