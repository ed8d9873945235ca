-- Trusts no field to exist or to have its type, and dispatches on the phase.
local function dig(kind, value, ...)
  for _, key in ipairs({ ... }) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  if type(value) == kind then return value end
  return nil
end

local Pod = {}
Pod.__index = Pod

function Pod:text(...) return dig("string", self.raw, ...) or "" end
function Pod:list(field) return dig("table", self.raw, "status", field) or {} end

function Pod:hook()
  local argo = dig("string", self.raw, "metadata", "annotations", "argocd.argoproj.io/hook")
  local helm = dig("string", self.raw, "metadata", "annotations", "helm.sh/hook")
  if argo then return argo ~= "Skip" end
  if helm then return helm ~= "crd-install" end
  return false
end

function Pod:worker()
  if self:hook() then return false end
  if self:text("metadata", "labels", "bridge.role") == "" then return false end
  if self:text("metadata", "labels", "bridge.worker_id") == "" then return false end
  return self:text("metadata", "labels", "app.kubernetes.io/managed-by") == "bridge-orchestrator"
end

function Pod:policy()
  if not self:hook() and self:text("metadata", "annotations", "argocd.argoproj.io/ignore-restart-policy") == "true" then
    return "Always"
  end
  return self:text("spec", "restartPolicy")
end

function Pod:ready()
  local conditions = self:list("conditions")
  for i = 1, #conditions do
    if dig("string", conditions[i], "type") == "Ready" then return dig("string", conditions[i], "status") == "True" end
  end
  return false
end

function Pod:waiting(field, patterns)
  for _, container in ipairs(self:list(field)) do
    local reason = dig("string", container, "state", "waiting", "reason") or ""
    for _, pattern in ipairs(patterns) do
      if string.find(reason, pattern) then
        return string.format("%s: %s", dig("string", container, "name") or "container", reason)
      end
    end
  end
  return nil
end

local WORKER_STUCK = {
  "^ErrImagePull$", "^ErrImageNeverPull$", "^ImagePullBackOff$", "^InvalidImageName$", "^ImageInspectError$",
  "^RegistryUnavailable$", "^SignatureValidationFailed$", "^CrashLoopBackOff$", "^CreateContainerError$",
}

local byPhase = setmetatable({
  Pending = function() return "Progressing" end,
  Succeeded = function() return "Healthy" end,
  Failed = function() return "Degraded" end,
  Running = function(pod)
    if pod:worker() then return pod:ready() and "Healthy" or "Progressing" end
    local policy = pod:policy()
    if policy == "Never" or policy == "OnFailure" then return "Progressing" end
    if policy ~= "Always" then return "Unknown" end
    if pod:ready() then return "Healthy" end
    for _, container in ipairs(pod:list("containerStatuses")) do
      if dig("table", container, "lastState", "terminated") then return "Degraded" end
    end
    return "Progressing"
  end,
}, { __index = function() return function(pod) return pod:worker() and "Progressing" or "Unknown" end end })

local function assess(pod)
  local phase, problem = pod:text("status", "phase"), nil
  if pod:worker() then
    if phase ~= "Succeeded" then
      problem = pod:waiting("initContainerStatuses", WORKER_STUCK) or pod:waiting("containerStatuses", WORKER_STUCK)
    end
  elseif pod:policy() == "Always" then
    problem = pod:waiting("containerStatuses", { "^Err", "Error$", "BackOff$" })
  end
  if problem then return { status = "Degraded", message = problem } end
  return { status = byPhase[phase](pod), message = pod:text("status", "message") }
end

local ok, health = pcall(assess, setmetatable({ raw = obj }, Pod))
if ok then return health end
return { status = "Unknown", message = "health check failed: " .. tostring(health) }
