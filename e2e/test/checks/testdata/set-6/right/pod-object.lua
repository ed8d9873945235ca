-- A small Pod class, with a Worker subclass that overrides health().
local Pod = {}
Pod.__index = Pod

function Pod.wrap(raw)
  return setmetatable({ meta = raw.metadata or {}, spec = raw.spec or {}, status = raw.status or {} }, Pod)
end
function Pod:label(key) return (self.meta.labels or {})[key] or "" end
function Pod:annotation(key) return (self.meta.annotations or {})[key] end

function Pod:isHook()
  local argo = self:annotation("argocd.argoproj.io/hook")
  if argo then return argo ~= "Skip" end
  return (self:annotation("helm.sh/hook") or "crd-install") ~= "crd-install"
end

function Pod:isWorker()
  return self:label("app.kubernetes.io/managed-by") == "bridge-orchestrator"
    and self:label("bridge.role") ~= "" and self:label("bridge.worker_id") ~= "" and not self:isHook()
end

function Pod:isReady()
  for _, c in ipairs(self.status.conditions or {}) do
    if c.type == "Ready" then return c.status == "True" end
  end
  return false
end

function Pod:waitingFor(field, test)
  for _, c in ipairs(self.status[field] or {}) do
    local reason = ((c.state or {}).waiting or {}).reason
    if reason and test(reason) then return reason end
  end
  return nil
end

function Pod:policy()
  if self:annotation("argocd.argoproj.io/ignore-restart-policy") == "true" and not self:isHook() then return "Always" end
  return self.spec.restartPolicy
end

local function failing(reason)
  return reason:match("^Err") or reason:match("Error$") or reason:match("BackOff$")
end

function Pod:health()
  local policy, phase = self:policy(), self.status.phase
  local reason = policy == "Always" and self:waitingFor("containerStatuses", failing)
  if reason then return "Degraded", reason end
  if phase ~= "Running" then
    return ({ Pending = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[phase or ""] or "Unknown"
  end
  if policy == "Never" or policy == "OnFailure" then return "Progressing" end
  if policy ~= "Always" then return "Unknown" end
  if self:isReady() then return "Healthy" end
  for _, c in ipairs(self.status.containerStatuses or {}) do
    if (c.lastState or {}).terminated then return "Degraded", "restarted and not ready" end
  end
  return "Progressing"
end

local Worker = setmetatable({}, Pod)
Worker.__index = Worker

local function blocked(reason)
  return failing(reason) or reason == "InvalidImageName" or reason == "RegistryUnavailable" or reason == "SignatureValidationFailed"
end

function Worker:health()
  local phase = self.status.phase
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" then return "Degraded" end
  if phase == "Unknown" then return "Unknown" end
  local reason = self:waitingFor("initContainerStatuses", blocked) or self:waitingFor("containerStatuses", blocked)
  if reason then return "Degraded", reason end
  if phase == "Running" and self:isReady() then return "Healthy" end
  return "Progressing"
end

local pod = Pod.wrap(obj)
if pod:isWorker() then setmetatable(pod, Worker) end
local code, text = pod:health()
return { status = code, message = text or pod.status.message or "" }
