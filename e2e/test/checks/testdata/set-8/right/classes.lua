-- Defensive and object-oriented: Worker inherits from Pod, and every field is checked for its type.
local function T(v) return type(v) == "table" and v or {} end
local function S(v) return type(v) == "string" and v or "" end

local Pod = {}
Pod.__index = Pod
local Worker = setmetatable({}, Pod)
Worker.__index = Worker

function Pod:ready()
  for _, c in ipairs(T(self.status.conditions)) do
    if T(c).type == "Ready" then return c.status == "True" end
  end
  return false
end

function Pod:waitingFor(field, ...)
  local patterns = { ... }
  for _, c in ipairs(T(self.status[field])) do
    local reason = S(T(T(T(c).state).waiting).reason)
    for _, pattern in ipairs(patterns) do
      if reason:match(pattern) then return S(c.name) .. ": " .. reason end
    end
  end
  return nil
end

function Pod:health()
  local always = self.spec.restartPolicy == "Always"
  local problem = always and self:waitingFor("containerStatuses", "^Err", "Error$", "BackOff$")
  if problem then return "Degraded", problem end
  if always and self.phase == "Running" then
    if self:ready() then return "Healthy" end
    for _, c in ipairs(T(self.status.containerStatuses)) do
      if T(T(c).lastState).terminated ~= nil then return "Degraded", S(c.name) .. " restarted" end
    end
  end
  local byPhase = { Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" }
  return byPhase[self.phase] or "Unknown", self.status.message
end

function Worker:health()
  if self.phase == "Succeeded" then return "Healthy", "Finished" end
  if self.phase == "Failed" then return "Degraded", self.status.message end
  for _, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    local problem = self:waitingFor(field, "Image", "^RegistryUnavailable$", "^SignatureValidationFailed$", "^CrashLoopBackOff$")
    if problem then return "Degraded", problem end
  end
  if self.phase == "Running" and self:ready() then return "Healthy", "Serving" end
  return "Progressing", "Not serving"
end

local function classOf(meta)
  local labels, notes = T(meta.labels), T(meta.annotations)
  local argo, helm = notes["argocd.argoproj.io/hook"], notes["helm.sh/hook"]
  if argo ~= nil and argo ~= "Skip" then return Pod end
  if argo == nil and helm ~= nil and helm ~= "crd-install" then return Pod end
  if S(labels["app.kubernetes.io/managed-by"]) ~= "bridge-orchestrator" then return Pod end
  if S(labels["bridge.role"]) == "" or S(labels["bridge.worker_id"]) == "" then return Pod end
  return Worker
end

local pod = setmetatable({ spec = T(obj.spec), status = T(obj.status), phase = S(T(obj.status).phase) }, classOf(T(obj.metadata)))
local status, message = pod:health()
return { status = status, message = S(message) }
