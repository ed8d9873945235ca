-- Trusts no field: copies the Pod into a typed view, then asks the view.
local function T(v) return type(v) == "table" and v or {} end
local function S(v) return type(v) == "string" and v or "" end

local Pod = {}
Pod.__index = Pod

function Pod.new(raw)
  local meta, status = T(T(raw).metadata), T(T(raw).status)
  local self = setmetatable({ labels = T(meta.labels), notes = T(meta.annotations), phase = S(status.phase),
    policy = S(T(T(raw).spec).restartPolicy), message = S(status.message), ready = false, containers = {} }, Pod)
  for _, c in ipairs(T(status.conditions)) do
    if T(c).type == "Ready" then self.ready = c.status == "True" end
  end
  for _, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    for _, c in ipairs(T(status[field])) do
      self.containers[#self.containers + 1] = { main = field == "containerStatuses",
        reason = S(T(T(T(c).state).waiting).reason), crashed = type(T(T(c).lastState).terminated) == "table" }
    end
  end
  return self
end

function Pod:hook()
  local argo, helm = self.notes["argocd.argoproj.io/hook"], self.notes["helm.sh/hook"]
  if type(argo) == "string" then return argo ~= "Skip" end
  return type(helm) == "string" and helm ~= "crd-install"
end

function Pod:worker()
  if self:hook() or S(self.labels["bridge.role"]) == "" or S(self.labels["bridge.worker_id"]) == "" then return false end
  return self.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
end

function Pod:waiting(withInit, patterns)
  for _, c in ipairs(self.containers) do
    for _, pattern in ipairs(patterns) do
      if (c.main or withInit) and c.reason:find(pattern) then return true end
    end
  end
  return false
end

function Pod:health()
  local final = ({ Succeeded = "Healthy", Failed = "Degraded" })[self.phase]
  if self:worker() then
    if final then return final end
    if self:waiting(true, { "^ErrImagePull$", "^ErrImageNeverPull$", "BackOff$", "^InvalidImageName$", "^ImageInspectError$",
      "^RegistryUnavailable$", "^SignatureValidationFailed$", "^CreateContainerConfigError$" }) then return "Degraded" end
    if self.phase == "Unknown" then return "Unknown" end
    return self.phase == "Running" and self.ready and "Healthy" or "Progressing"
  end
  local policy = self.policy
  if not self:hook() and self.notes["argocd.argoproj.io/ignore-restart-policy"] == "true" then policy = "Always" end
  if policy == "Always" and self:waiting(false, { "^Err", "Error$", "BackOff$" }) then return "Degraded" end
  if final then return final end
  if self.phase == "Pending" then return "Progressing" end
  if self.phase == "Running" and policy == "Always" then
    if self.ready then return "Healthy" end
    for _, c in ipairs(self.containers) do
      if c.main and c.crashed then return "Degraded" end
    end
    return "Progressing"
  end
  if self.phase == "Running" and (policy == "Never" or policy == "OnFailure") then return "Progressing" end
  return "Unknown"
end

local pod = Pod.new(obj)
local ok, answer = pcall(pod.health, pod)
if not ok then return { status = "Unknown", message = tostring(answer) } end
return { status = answer, message = pod.message }
