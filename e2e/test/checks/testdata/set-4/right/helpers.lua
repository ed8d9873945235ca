-- Small named functions, one per question.
local function get(t, key, ...)
  if key == nil or t == nil then return t end
  return get(t[key], ...)
end
local function any(list, test)
  for _, item in ipairs(list or {}) do
    if test(item) then return true end
  end
  return false
end
local function label(name) return get(obj, "metadata", "labels", name) or "" end
local function reasonOf(c) return get(c, "state", "waiting", "reason") or "" end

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
local function isReady(s)
  return any(s.conditions, function(c) return c.type == "Ready" and c.status == "True" end)
end
local function badImage(c)
  return any({ "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError",
    "RegistryUnavailable", "SignatureValidationFailed" }, function(r) return r == reasonOf(c) end)
end
local function stuck(c)
  local r = reasonOf(c)
  return r:sub(1, 3) == "Err" or r:sub(-5) == "Error" or r:sub(-7) == "BackOff"
end
local function diedBefore(c) return get(c, "lastState", "terminated") ~= nil end

local function workerHealth(s)
  if s.phase == "Succeeded" then return "Healthy" end
  if s.phase == "Failed" then return "Degraded" end
  if any(s.initContainerStatuses, badImage) or any(s.containerStatuses, badImage) then return "Degraded" end
  if s.phase == "Running" and isReady(s) then return "Healthy" end
  return "Progressing"
end
local function stockHealth(s, policy)
  if policy == "Always" and any(s.containerStatuses, stuck) then return "Degraded" end
  if s.phase ~= "Running" then
    return ({ Pending = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[s.phase or ""] or "Unknown"
  end
  if policy == "Never" or policy == "OnFailure" then return "Progressing" end
  if policy ~= "Always" then return "Unknown" end
  if isReady(s) then return "Healthy" end
  return any(s.containerStatuses, diedBefore) and "Degraded" or "Progressing"
end

local s = obj.status or {}
return { status = isWorker() and workerHealth(s) or stockHealth(s, get(obj, "spec", "restartPolicy")), message = s.message }
