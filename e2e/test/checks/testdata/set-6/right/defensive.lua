-- Trusts no field to be present, or to have the expected type.
local function dig(kind, node, ...)
  for _, key in ipairs({ ... }) do
    if type(node) ~= "table" then return nil end
    node = node[key]
  end
  if type(node) == kind then return node end
  return nil
end
local function text(node, ...) return dig("string", node, ...) or "" end
local function any(field, test)
  local items = dig("table", obj, "status", field) or {}
  for i = 1, #items do
    if test(items[i]) then return true end
  end
  return false
end

local IMAGE = "|ErrImagePull|ImagePullBackOff|ErrImageNeverPull|InvalidImageName|ImageInspectError|RegistryUnavailable|SignatureValidationFailed|"
local function noImage(c) return IMAGE:find("|" .. text(c, "state", "waiting", "reason") .. "|", 1, true) ~= nil end
local function crashed(c) return (dig("number", c, "state", "terminated", "exitCode") or 0) ~= 0 end
local function restarted(c) return dig("table", c, "lastState", "terminated") ~= nil end
local function readyCondition(c) return text(c, "type") == "Ready" and text(c, "status") == "True" end
local function stuck(c)
  local r = text(c, "state", "waiting", "reason")
  return r:sub(1, 3) == "Err" or r:sub(-5) == "Error" or r:sub(-7) == "BackOff"
end

local function worker()
  local argo = dig("string", obj, "metadata", "annotations", "argocd.argoproj.io/hook")
  local helm = dig("string", obj, "metadata", "annotations", "helm.sh/hook")
  if argo ~= nil and argo ~= "Skip" then return false end
  if argo == nil and helm ~= nil and helm ~= "crd-install" then return false end
  local labels = dig("table", obj, "metadata", "labels")
  if text(labels, "app.kubernetes.io/managed-by") ~= "bridge-orchestrator" then return false end
  return text(labels, "bridge.role") ~= "" and text(labels, "bridge.worker_id") ~= ""
end

local function decide()
  local phase, policy = text(obj, "status", "phase"), text(obj, "spec", "restartPolicy")
  local mine = worker()
  if not mine and policy == "Always" and any("containerStatuses", stuck) then return "Degraded" end
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" then return "Degraded" end
  local ready = phase == "Running" and any("conditions", readyCondition)
  if mine then
    if any("initContainerStatuses", noImage) or any("containerStatuses", noImage) then return "Degraded" end
    if ready then return "Healthy" end
    if policy == "Never" and any("containerStatuses", crashed) then return "Degraded" end
    return "Progressing"
  end
  if phase == "Pending" then return "Progressing" end
  if phase ~= "Running" then return "Unknown" end
  if policy == "Never" or policy == "OnFailure" then return "Progressing" end
  if policy ~= "Always" then return "Unknown" end
  if ready then return "Healthy" end
  if any("containerStatuses", restarted) then return "Degraded" end
  return "Progressing"
end

local ok, result = pcall(decide)
if not ok then return { status = "Unknown", message = tostring(result) } end
return { status = result, message = text(obj, "status", "message") }
