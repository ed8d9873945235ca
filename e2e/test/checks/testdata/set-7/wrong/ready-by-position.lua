-- Reads the Ready condition only among the first five, the kubelet's usual number.
-- base: none
local st, labels, notes = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local argo, helm = notes["argocd.argoproj.io/hook"], notes["helm.sh/hook"]
local hook = false
if argo then hook = argo ~= "Skip" elseif helm then hook = helm ~= "crd-install" end
local worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
local always = not worker and obj.spec.restartPolicy == "Always"
local ready, died = false, false
for i = 1, math.min(5, #(st.conditions or {})) do
  local c = st.conditions[i]
  if c.type == "Ready" then ready = c.status == "True" end
end
local all = {}
for _, c in ipairs(st.initContainerStatuses or {}) do all[#all + 1] = c end
for _, c in ipairs(st.containerStatuses or {}) do all[#all + 1] = c end
if worker and st.phase ~= "Succeeded" then
  for _, c in ipairs(all) do
    local r = ((c.state or {}).waiting or {}).reason or ""
    if r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" then return { status = "Degraded", message = r } end
  end
elseif always then
  for _, c in ipairs(st.containerStatuses or {}) do
    local r = ((c.state or {}).waiting or {}).reason or ""
    if r:find("^Err") or r:find("Error$") or r:find("BackOff$") then return { status = "Degraded", message = r } end
    if (c.lastState or {}).terminated then died = true end
  end
end
if st.phase == "Running" and ready and (worker or always) then return { status = "Healthy" } end
if st.phase == "Running" and died then return { status = "Degraded" } end
return { status = ({ Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[st.phase or ""] or "Unknown" }
