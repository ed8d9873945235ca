-- Trusts no field to exist or to have its type. Honours ignore-restart-policy outside hooks.
local function dig(kind, default, node, ...)
  for i = 1, select("#", ...) do
    if type(node) ~= "table" then return default end
    local key = select(i, ...)
    node = node[key]
  end
  if type(node) == kind then return node end
  return default
end
local function text(...) return dig("string", "", ...) end
local function some(field, test)
  for _, item in ipairs(dig("table", {}, obj, "status", field)) do
    if test(item) then return true end
  end
  return false
end
local function label(key) return text(obj, "metadata", "labels", key) end
local function annotation(key) return dig("string", nil, obj, "metadata", "annotations", key) end
local function verdict(status) return { status = status, message = text(obj, "status", "message") } end

local function badImage(c)
  local known = " ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName ImageInspectError RegistryUnavailable SignatureValidationFailed "
  return known:find(" " .. text(c, "state", "waiting", "reason") .. " ", 1, true) ~= nil
end
local function badWait(c)
  local r = text(c, "state", "waiting", "reason")
  return r:sub(1, 3) == "Err" or r:sub(-5) == "Error" or r:sub(-7) == "BackOff"
end
local function endedBefore(c) return dig("table", nil, c, "lastState", "terminated") ~= nil end

local argo, helm = annotation("argocd.argoproj.io/hook"), annotation("helm.sh/hook")
local hook = (argo ~= nil and argo ~= "Skip") or (argo == nil and helm ~= nil and helm ~= "crd-install")
local phase = text(obj, "status", "phase")
local ready = some("conditions", function(c) return text(c, "type") == "Ready" and text(c, "status") == "True" end)

if not hook and label("app.kubernetes.io/managed-by") == "bridge-orchestrator" and label("bridge.role") ~= "" and label("bridge.worker_id") ~= "" then
  if phase == "Succeeded" then return verdict("Healthy") end
  if phase == "Failed" or some("containerStatuses", badImage) or some("initContainerStatuses", badImage) then return verdict("Degraded") end
  if phase == "Unknown" then return verdict("Unknown") end
  return verdict(phase == "Running" and ready and "Healthy" or "Progressing")
end

local policy = text(obj, "spec", "restartPolicy")
if not hook and annotation("argocd.argoproj.io/ignore-restart-policy") == "true" then policy = "Always" end
if phase == "Failed" or (policy == "Always" and some("containerStatuses", badWait)) then return verdict("Degraded") end
if phase == "Succeeded" then return verdict("Healthy") end
if phase == "Pending" then return verdict("Progressing") end
if phase == "Running" and policy == "Always" then
  if ready then return verdict("Healthy") end
  return verdict(some("containerStatuses", endedBefore) and "Degraded" or "Progressing")
end
if phase == "Running" and (policy == "Never" or policy == "OnFailure") then return verdict("Progressing") end
return verdict("Unknown")
