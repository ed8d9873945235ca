-- Stops at the first waiting container, even when its reason is harmless.
-- base: none
local md, st = obj.metadata, obj.status or {}
local labels, ann = md.labels or {}, md.annotations or {}
local function isHook()
  if ann["argocd.argoproj.io/hook"] then return ann["argocd.argoproj.io/hook"] ~= "Skip" end
  return ann["helm.sh/hook"] ~= nil and ann["helm.sh/hook"] ~= "crd-install"
end
local function ready()
  for _, c in ipairs(st.conditions or {}) do
    if c.type == "Ready" and c.status == "True" then return true end
  end
  return false
end
local function waiting(list, patterns)
  for _, c in ipairs(list or {}) do
    local w = c.state and c.state.waiting
    for _, p in ipairs(patterns) do
      if w and (w.reason or ""):find(p) then return w.reason end
    end
    if w then break end
  end
end
local worker = labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= "" and not isHook()
local always, why = obj.spec.restartPolicy == "Always", nil
if worker and st.phase ~= "Succeeded" then
  local image = { "Image", "^RegistryUnavailable$", "^SignatureValidationFailed$" }
  why = waiting(st.initContainerStatuses, image) or waiting(st.containerStatuses, image)
elseif not worker and always then
  why = waiting(st.containerStatuses, { "^Err", "Error$", "BackOff$" })
end
if why then return { status = "Degraded", message = why } end
if st.phase == "Running" and (worker or always) then
  if ready() then return { status = "Healthy" } end
  for _, c in ipairs(st.containerStatuses or {}) do
    if not worker and c.lastState and c.lastState.terminated then return { status = "Degraded" } end
  end
end
local byPhase = { Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" }
return { status = byPhase[st.phase or ""] or "Unknown" }
