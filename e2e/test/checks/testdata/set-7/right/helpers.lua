-- Pod health, written as small named functions.
local function isHook(pod)
  local annotations = pod.metadata.annotations or {}
  local argo = annotations["argocd.argoproj.io/hook"]
  if argo ~= nil then return argo ~= "Skip" end
  local helm = annotations["helm.sh/hook"]
  return helm ~= nil and helm ~= "crd-install"
end

local function label(pod, key) return (pod.metadata.labels or {})[key] or "" end

local function isWorker(pod)
  return label(pod, "app.kubernetes.io/managed-by") == "bridge-orchestrator"
    and #label(pod, "bridge.role") > 0 and #label(pod, "bridge.worker_id") > 0 and not isHook(pod)
end

local function any(list, test)
  for _, item in ipairs(list or {}) do
    if test(item) then return true end
  end
  return false
end

local function waitingReason(c) return c.state and c.state.waiting and c.state.waiting.reason or "" end
local function isReadyCondition(c) return c.type == "Ready" and c.status == "True" end
local function diedBefore(c) return c.lastState ~= nil and c.lastState.terminated ~= nil end

local function hasImageError(c)
  return any({ "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError",
    "RegistryUnavailable", "SignatureValidationFailed" }, function(r) return r == waitingReason(c) end)
end

local function isStuck(c)
  local r = waitingReason(c)
  return r:sub(1, 3) == "Err" or r:sub(-5) == "Error" or r:sub(-7) == "BackOff"
end

local function workerHealth(s)
  if s.phase == "Succeeded" then return "Healthy" end
  if s.phase == "Failed" then return "Degraded" end
  if any(s.initContainerStatuses, hasImageError) or any(s.containerStatuses, hasImageError) then return "Degraded" end
  if s.phase == "Running" and any(s.conditions, isReadyCondition) then return "Healthy" end
  return "Progressing"
end

local function builtinHealth(s, policy)
  if policy == "Always" and any(s.containerStatuses, isStuck) then return "Degraded" end
  if s.phase == "Pending" then return "Progressing" end
  if s.phase == "Succeeded" then return "Healthy" end
  if s.phase == "Failed" then return "Degraded" end
  if s.phase ~= "Running" then return "Unknown" end
  if policy ~= "Always" then return "Progressing" end
  if any(s.conditions, isReadyCondition) then return "Healthy" end
  return any(s.containerStatuses, diedBefore) and "Degraded" or "Progressing"
end

local s = obj.status or {}
return { status = isWorker(obj) and workerHealth(s) or builtinHealth(s, obj.spec.restartPolicy), message = s.message }
