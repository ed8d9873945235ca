-- Only a non-zero earlier exit degrades an unready service Pod; the built-in check counts any earlier exit.
-- base: none
local st, labels, notes = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local argo, helm = notes["argocd.argoproj.io/hook"], notes["helm.sh/hook"]
local hook = argo and argo ~= "Skip" or not argo and helm and helm ~= "crd-install"
local worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
local always = obj.spec.restartPolicy == "Always"
local function reason(c) return c.state and c.state.waiting and c.state.waiting.reason or "" end
local function failing(r) return r:match("^Err") or r:match("Error$") or r:match("BackOff$") end
local function noImage(r) return r:match("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" end
local ready, died = false, false
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" and c.status == "True" then ready = true end
end
if worker then
  for _, list in ipairs({ st.initContainerStatuses or {}, st.containerStatuses or {} }) do
    for _, c in ipairs(list) do
      if noImage(reason(c)) then return { status = "Degraded", message = reason(c) } end
    end
  end
elseif always then
  for _, c in ipairs(st.containerStatuses or {}) do
    if failing(reason(c)) then return { status = "Degraded", message = reason(c) } end
    if c.lastState and c.lastState.terminated and c.lastState.terminated.exitCode ~= 0 then died = true end
  end
end
if st.phase == "Running" then
  if ready and (worker or always) then return { status = "Healthy" } end
  return { status = died and "Degraded" or "Progressing" }
end
return { status = ({ Pending = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[st.phase] or "Unknown" }
