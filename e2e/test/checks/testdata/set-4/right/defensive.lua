-- Trusts no field's type: the Pod is first copied into a model with no holes.
local function map(v) if type(v) == "table" then return v end return {} end
local function text(v) if type(v) == "string" then return v end return "" end

local Pod = {}
Pod.__index = Pod

function Pod.new(raw)
  local meta, status = map(map(raw).metadata), map(map(raw).status)
  local function containers(list)
    local out = {}
    for i = 1, #map(list) do
      local c = map(list[i])
      out[i] = { name = text(c.name), reason = text(map(map(c.state).waiting).reason), died = type(map(c.lastState).terminated) == "table" }
    end
    return out
  end
  local conditions = {}
  for _, c in ipairs(map(status.conditions)) do
    local kind = text(map(c).type)
    if conditions[kind] == nil then conditions[kind] = text(map(c).status) end
  end
  return setmetatable({
    labels = map(meta.labels), notes = map(meta.annotations), phase = text(status.phase), message = text(status.message),
    policy = text(map(map(raw).spec).restartPolicy), ready = conditions.Ready == "True",
    main = containers(status.containerStatuses), init = containers(status.initContainerStatuses),
  }, Pod)
end

function Pod:hook()
  for _, pair in ipairs({ { "argocd.argoproj.io/hook", "Skip" }, { "helm.sh/hook", "crd-install" } }) do
    local value = self.notes[pair[1]]
    if value ~= nil then return value ~= pair[2] end
  end
  return false
end

function Pod:worker()
  if self:hook() or text(self.labels["app.kubernetes.io/managed-by"]) ~= "bridge-orchestrator" then return false end
  return text(self.labels["bridge.role"]) ~= "" and text(self.labels["bridge.worker_id"]) ~= ""
end

function Pod:asWorker()
  if self.phase == "Succeeded" then return "Healthy", "completed" end
  if self.phase == "Failed" then return "Degraded", self.message end
  local fatal = " ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName ImageInspectError RegistryUnavailable"
    .. " SignatureValidationFailed CreateContainerConfigError "
  for _, list in ipairs({ self.init, self.main }) do
    for _, c in ipairs(list) do
      if fatal:find(" " .. c.reason .. " ", 1, true) then return "Degraded", c.name .. ": " .. c.reason end
    end
  end
  if self.phase == "Unknown" then return "Unknown", "node does not report" end
  if self.phase == "Running" and self.ready then return "Healthy", "ready" end
  return "Progressing", "not ready"
end

function Pod:asOther()
  local died = false
  if self.policy == "Always" then
    for _, c in ipairs(self.main) do
      for _, pattern in ipairs({ "^Err", "Error$", "BackOff$" }) do
        if c.reason:find(pattern) then return "Degraded", c.reason end
      end
      died = died or c.died
    end
  end
  if self.phase == "Pending" then return "Progressing" end
  if self.phase == "Succeeded" then return "Healthy" end
  if self.phase == "Failed" then return "Degraded" end
  if self.phase == "Running" then
    if self.policy == "Always" then return self.ready and "Healthy" or died and "Degraded" or "Progressing" end
    if self.policy == "Never" or self.policy == "OnFailure" then return "Progressing" end
  end
  return "Unknown"
end

local pod = Pod.new(obj)
local status, message
if pod:worker() then status, message = pod:asWorker() else status, message = pod:asOther() end
return { status = status, message = message or pod.message }
