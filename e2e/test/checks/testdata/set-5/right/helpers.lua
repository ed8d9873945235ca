-- Pod health, built from small named helpers.
local function get(value, ...)
  for _, key in ipairs({ ... }) do
    if value == nil then return nil end
    value = value[key]
  end
  return value
end
local function any(list, test)
  for _, item in ipairs(list or {}) do
    if test(item) then return true end
  end
  return false
end
local function hasPrefix(s, prefix) return s:sub(1, #prefix) == prefix end
local function hasSuffix(s, suffix) return s:sub(-#suffix) == suffix end
local function label(name) return get(obj, "metadata", "labels", name) or "" end
local function waitingReason(c) return get(c, "state", "waiting", "reason") or "" end

local function isHook()
  local argo = get(obj, "metadata", "annotations", "argocd.argoproj.io/hook")
  if argo ~= nil then return argo ~= "Skip" end
  local helm = get(obj, "metadata", "annotations", "helm.sh/hook")
  return helm ~= nil and helm ~= "crd-install"
end
local function isWorker()
  return label("app.kubernetes.io/managed-by") == "bridge-orchestrator"
    and label("bridge.role") ~= "" and label("bridge.worker_id") ~= "" and not isHook()
end
local function isReady()
  return any(get(obj, "status", "conditions"), function(c) return c.type == "Ready" and c.status == "True" end)
end
local function hasImageError(c)
  return any({ "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError",
    "RegistryUnavailable", "SignatureValidationFailed" }, function(r) return r == waitingReason(c) end)
end
local function isStuck(c)
  local r = waitingReason(c)
  return hasPrefix(r, "Err") or hasSuffix(r, "Error") or hasSuffix(r, "BackOff")
end
local function hasCrashed(c) return get(c, "lastState", "terminated") ~= nil end

local function workerHealth(phase, containers)
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" then return "Degraded" end
  if any(containers, hasImageError) or any(get(obj, "status", "initContainerStatuses"), hasImageError) then return "Degraded" end
  if phase == "Running" and isReady() then return "Healthy" end
  return "Progressing"
end
local function builtinHealth(phase, containers)
  local policy = get(obj, "spec", "restartPolicy")
  if policy == "Always" and any(containers, isStuck) then return "Degraded" end
  if phase == "Pending" then return "Progressing" end
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" then return "Degraded" end
  if phase ~= "Running" then return "Unknown" end
  if policy == "Never" or policy == "OnFailure" then return "Progressing" end
  if policy ~= "Always" then return "Unknown" end
  if isReady() then return "Healthy" end
  return any(containers, hasCrashed) and "Degraded" or "Progressing"
end

local judge = isWorker() and workerHealth or builtinHealth
return { status = judge(get(obj, "status", "phase"), get(obj, "status", "containerStatuses")), message = get(obj, "status", "message") }
