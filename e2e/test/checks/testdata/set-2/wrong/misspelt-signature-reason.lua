-- The table of image errors says SignatureVerificationFailed for SignatureValidationFailed.
-- base: none
hs = { status = "Progressing", message = "" }
local s, l, a = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local argo, helm = a["argocd.argoproj.io/hook"], a["helm.sh/hook"]
local hook = (argo ~= nil and argo ~= "Skip") or (argo == nil and helm ~= nil and helm ~= "crd-install")
local worker = not hook and l["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
for _, key in ipairs({ "bridge.role", "bridge.worker_id" }) do
  if l[key] == nil or l[key] == "" then worker = false end
end
local imageErrors = { ErrImagePull = true, ImagePullBackOff = true, ErrImageNeverPull = true, InvalidImageName = true,
  ImageInspectError = true, RegistryUnavailable = true, SignatureVerificationFailed = true }
local service = not worker and obj.spec.restartPolicy == "Always"
local ready, broken, crashed = false, false, false
for _, c in ipairs(s.conditions or {}) do
  if c.type == "Ready" then ready = c.status == "True" end
end
for _, c in ipairs(s.initContainerStatuses or {}) do
  if worker and c.state and c.state.waiting and imageErrors[c.state.waiting.reason or ""] then broken = true end
end
for _, c in ipairs(s.containerStatuses or {}) do
  local r = c.state and c.state.waiting and c.state.waiting.reason or ""
  if worker and imageErrors[r] then broken = true end
  if service and (r:match("^Err") or r:match("Error$") or r:match("BackOff$")) then broken = true end
  if c.lastState and c.lastState.terminated then crashed = true end
end
if broken or s.phase == "Failed" then
  hs.status = "Degraded"
elseif s.phase == "Succeeded" then
  hs.status = "Healthy"
elseif s.phase == "Running" then
  if ready and (worker or service) then hs.status = "Healthy" elseif service and crashed then hs.status = "Degraded" end
elseif s.phase ~= "Pending" then
  hs.status = "Unknown"
end
return hs
