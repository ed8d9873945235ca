-- Matches every condition type that ends in Ready, so ContainersReady overwrites the Pod's own Ready condition.
-- base: none
local st, labels, notes = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local function say(code) return { status = code, message = st.message } end
local function reason(c) return c.state and c.state.waiting and c.state.waiting.reason or "" end
local function imageError(r) return r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" end
local argo, helm = notes["argocd.argoproj.io/hook"], notes["helm.sh/hook"]
local hook = argo ~= nil and argo ~= "Skip" or argo == nil and helm ~= nil and helm ~= "crd-install"
local worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
local ready = false
for _, c in ipairs(st.conditions or {}) do
  if c.type:match("Ready$") then ready = c.status == "True" end
end
local always = obj.spec.restartPolicy == "Always"
if always and not worker then
  for _, c in ipairs(st.containerStatuses or {}) do
    local r = reason(c)
    if r:find("^Err") or r:find("Error$") or r:find("BackOff$") then return say("Degraded") end
  end
end
if st.phase == "Succeeded" then return say("Healthy") end
if st.phase == "Failed" then return say("Degraded") end
if worker then
  for _, list in ipairs({ st.initContainerStatuses or {}, st.containerStatuses or {} }) do
    for _, c in ipairs(list) do
      if imageError(reason(c)) then return say("Degraded") end
    end
  end
  return say(st.phase == "Running" and ready and "Healthy" or "Progressing")
end
if st.phase == "Running" and always then
  if ready then return say("Healthy") end
  for _, c in ipairs(st.containerStatuses or {}) do
    if c.lastState and c.lastState.terminated then return say("Degraded") end
  end
end
return say((st.phase == "Running" or st.phase == "Pending") and "Progressing" or "Unknown")
