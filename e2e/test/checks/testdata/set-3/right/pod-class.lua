-- A small Pod class. Workers are also Degraded for other bad waiting reasons.
local Pod = {}
Pod.__index = Pod

function Pod.new(o)
  local m = o.metadata or {}
  return setmetatable({ labels = m.labels or {}, annotations = m.annotations or {}, spec = o.spec or {}, status = o.status or {} }, Pod)
end

function Pod:has(label) return (self.labels[label] or "") ~= "" end

function Pod:isHook()
  local argo = self.annotations["argocd.argoproj.io/hook"]
  if argo then return argo ~= "Skip" end
  return (self.annotations["helm.sh/hook"] or "crd-install") ~= "crd-install"
end

function Pod:isWorker()
  return self.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
    and self:has("bridge.role") and self:has("bridge.worker_id") and not self:isHook()
end

function Pod:isReady()
  for _, c in ipairs(self.status.conditions or {}) do
    if c.type == "Ready" then return c.status == "True" end
  end
  return false
end

function Pod:waitingFor(test, ...)
  for _, field in ipairs({ ... }) do
    for _, c in ipairs(self.status[field] or {}) do
      local reason = ((c.state or {}).waiting or {}).reason
      if reason and test(reason) then return string.format("%s: %s", tostring(c.name), reason) end
    end
  end
  return nil
end

local function argoError(r) return r:match("^Err") or r:match("Error$") or r:match("BackOff$") end
local function workerError(r)
  return argoError(r) or r == "InvalidImageName" or r == "RegistryUnavailable" or r == "SignatureValidationFailed"
end

function Pod:workerHealth()
  local phase = self.status.phase
  if phase == "Succeeded" then return "Healthy", "completed" end
  if phase == "Failed" then return "Degraded", self.status.reason or "failed" end
  local problem = self:waitingFor(workerError, "initContainerStatuses", "containerStatuses")
  if problem then return "Degraded", problem end
  if phase == "Running" and self:isReady() then return "Healthy", "serving" end
  return "Progressing", "starting or draining"
end

function Pod:builtinHealth()
  local phase, policy = self.status.phase, self.spec.restartPolicy
  local problem = policy == "Always" and self:waitingFor(argoError, "containerStatuses")
  if problem then return "Degraded", problem end
  if phase ~= "Running" then
    return ({ Pending = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[phase or ""] or "Unknown"
  end
  if policy == "Never" or policy == "OnFailure" then return "Progressing" end
  if policy ~= "Always" then return "Unknown" end
  if self:isReady() then return "Healthy" end
  for _, c in ipairs(self.status.containerStatuses or {}) do
    if (c.lastState or {}).terminated then return "Degraded" end
  end
  return "Progressing"
end

local pod = Pod.new(obj)
local status, message = (pod:isWorker() and pod.workerHealth or pod.builtinHealth)(pod)
return { status = status, message = message or pod.status.message or "" }
