-- Pod health, as small named functions.
local function startsWith(s, prefix) return s:sub(1, #prefix) == prefix end
local function endsWith(s, suffix) return s:sub(-#suffix) == suffix end
local function present(s) return s ~= nil and s ~= "" end
local function result(status, message) return { status = status, message = message } end

local function any(list, test)
  for _, item in ipairs(list or {}) do
    if test(item) then return item end
  end
  return nil
end

local function waitingReason(container)
  return container.state and container.state.waiting and container.state.waiting.reason or ""
end

local function isHook(pod)
  local annotations = pod.metadata.annotations or {}
  local argo = annotations["argocd.argoproj.io/hook"]
  if argo ~= nil then return argo ~= "Skip" end
  local helm = annotations["helm.sh/hook"]
  return helm ~= nil and helm ~= "crd-install"
end

local function isWorker(pod)
  local labels = pod.metadata.labels or {}
  return labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
    and present(labels["bridge.role"]) and present(labels["bridge.worker_id"]) and not isHook(pod)
end

local function isReady(status)
  local condition = any(status.conditions, function(c) return c.type == "Ready" end)
  return condition ~= nil and condition.status == "True"
end

local function hasImageError(container)
  local reason = waitingReason(container)
  return any({
    "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName",
    "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed",
  }, function(known) return known == reason end) ~= nil
end

local function isFailing(container)
  local reason = waitingReason(container)
  return startsWith(reason, "Err") or endsWith(reason, "Error") or endsWith(reason, "BackOff")
end

local function diedBefore(container)
  return container.lastState ~= nil and container.lastState.terminated ~= nil
end

local function workerHealth(status)
  if status.phase == "Succeeded" then return result("Healthy", "Finished") end
  if status.phase == "Failed" then return result("Degraded", status.message or "Failed") end
  local stuck = any(status.initContainerStatuses, hasImageError) or any(status.containerStatuses, hasImageError)
  if stuck then return result("Degraded", waitingReason(stuck)) end
  if status.phase == "Running" and isReady(status) then return result("Healthy", "Serving") end
  return result("Progressing", "Starting or draining")
end

local function builtinHealth(policy, status)
  if policy == "Always" then
    local failing = any(status.containerStatuses, isFailing)
    if failing then return result("Degraded", waitingReason(failing)) end
  end
  if status.phase == "Pending" then return result("Progressing", status.message) end
  if status.phase == "Succeeded" then return result("Healthy", status.message) end
  if status.phase == "Failed" then return result("Degraded", status.message) end
  if status.phase == "Running" then
    if policy == "Always" then
      if isReady(status) then return result("Healthy", status.message) end
      if any(status.containerStatuses, diedBefore) then return result("Degraded", status.message) end
      return result("Progressing", status.message)
    end
    if policy == "Never" or policy == "OnFailure" then return result("Progressing", status.message) end
  end
  return result("Unknown", status.message)
end

if isWorker(obj) then return workerHealth(obj.status or {}) end
return builtinHealth((obj.spec or {}).restartPolicy, obj.status or {})
