-- A Pod class that repeats Argo's check, and a Worker subclass that overrides it.
local Pod = {}
Pod.__index = Pod

function Pod:label(key) return (self.metadata.labels or {})[key] or "" end
function Pod:annotation(key) return (self.metadata.annotations or {})[key] end

function Pod:isHook()
  local argo, helm = self:annotation("argocd.argoproj.io/hook"), self:annotation("helm.sh/hook")
  if argo then return argo ~= "Skip" end
  return helm ~= nil and helm ~= "crd-install"
end

function Pod:any(field, test)
  for _, item in ipairs(self.status[field] or {}) do
    if test(item) then return true end
  end
  return false
end

function Pod:isReady()
  return self:any("conditions", function(c) return c.type == "Ready" and c.status == "True" end)
end

local function waitingFor(...)
  local patterns = { ... }
  return function(c)
    local reason = c.state and c.state.waiting and c.state.waiting.reason or ""
    for _, pattern in ipairs(patterns) do
      if reason:match(pattern) then return true end
    end
    return false
  end
end

function Pod:health()
  local phase, always = self.status.phase, self.spec.restartPolicy == "Always"
  if always and self:any("containerStatuses", waitingFor("^Err", "Error$", "BackOff$")) then return "Degraded" end
  if phase == "Running" and always then
    if self:isReady() then return "Healthy" end
    if self:any("containerStatuses", function(c) return c.lastState and c.lastState.terminated end) then return "Degraded" end
  end
  return ({ Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" })[phase or ""] or "Unknown"
end

local Worker = setmetatable({}, Pod)
Worker.__index = Worker

function Worker:health()
  local phase = self.status.phase
  if phase == "Succeeded" then return "Healthy" end
  local badImage = waitingFor("^ErrImage", "^ImagePullBackOff$", "^InvalidImageName$", "^ImageInspectError$",
    "^RegistryUnavailable$", "^SignatureValidationFailed$")
  if phase == "Failed" or self:any("initContainerStatuses", badImage) or self:any("containerStatuses", badImage) then
    return "Degraded"
  end
  return phase == "Running" and self:isReady() and "Healthy" or "Progressing"
end

local pod = setmetatable({ metadata = obj.metadata or {}, spec = obj.spec or {}, status = obj.status or {} }, Pod)
if pod:label("app.kubernetes.io/managed-by") == "bridge-orchestrator" and pod:label("bridge.role") ~= ""
  and pod:label("bridge.worker_id") ~= "" and not pod:isHook() then
  setmetatable(pod, Worker)
end
return { status = pod:health(), message = pod.status.message or "" }
