-- Pod health in the style of the examples in Argo CD's documentation.
hs = {}
hs.status = "Progressing"
hs.message = "Waiting for pod"

local isWorker = false
if obj.metadata ~= nil and obj.metadata.labels ~= nil then
  local l = obj.metadata.labels
  if l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    if l["bridge.role"] ~= nil and l["bridge.role"] ~= "" and l["bridge.worker_id"] ~= nil and l["bridge.worker_id"] ~= "" then
      isWorker = true
    end
  end
end
if isWorker and obj.metadata.annotations ~= nil then
  local a = obj.metadata.annotations
  if a["argocd.argoproj.io/hook"] ~= nil then
    isWorker = a["argocd.argoproj.io/hook"] == "Skip"
  elseif a["helm.sh/hook"] ~= nil then
    isWorker = a["helm.sh/hook"] == "crd-install"
  end
end

if obj.status == nil then
  if not isWorker then
    hs.status = "Unknown"
  end
  return hs
end

local isReady = false
if obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.type == "Ready" then
      isReady = condition.status == "True"
      break
    end
  end
end

if isWorker then
  if obj.status.phase == "Succeeded" then
    hs.status = "Healthy"
    hs.message = "Worker finished"
    return hs
  end
  if obj.status.phase == "Failed" then
    hs.status = "Degraded"
    hs.message = "Worker failed"
    return hs
  end
  for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    if obj.status[field] ~= nil then
      for j, c in ipairs(obj.status[field]) do
        if c.state ~= nil and c.state.waiting ~= nil then
          local r = c.state.waiting.reason
          if r == "ErrImagePull" or r == "ImagePullBackOff" or r == "ErrImageNeverPull"
            or r == "InvalidImageName" or r == "ImageInspectError" or r == "RegistryUnavailable" or r == "SignatureValidationFailed" then
            hs.status = "Degraded"
            hs.message = r
            return hs
          end
        end
      end
    end
  end
  if obj.status.phase == "Running" and isReady then
    hs.status = "Healthy"
    hs.message = "Worker is ready"
  end
  return hs
end

hs.message = obj.status.message
local policy = nil
if obj.spec ~= nil then
  policy = obj.spec.restartPolicy
end
local restarted = false
if policy == "Always" and obj.status.containerStatuses ~= nil then
  for i, c in ipairs(obj.status.containerStatuses) do
    if c.state ~= nil and c.state.waiting ~= nil and c.state.waiting.reason ~= nil then
      local r = c.state.waiting.reason
      if string.sub(r, 1, 3) == "Err" or string.sub(r, -5) == "Error" or string.sub(r, -7) == "BackOff" then
        hs.status = "Degraded"
        hs.message = r
        return hs
      end
    end
    if c.lastState ~= nil and c.lastState.terminated ~= nil then
      restarted = true
    end
  end
end
if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
elseif obj.status.phase == "Running" and policy == "Always" then
  if isReady then
    hs.status = "Healthy"
  elseif restarted then
    hs.status = "Degraded"
  end
elseif obj.status.phase == "Running" and (policy == "Never" or policy == "OnFailure") then
  hs.status = "Progressing"
elseif obj.status.phase ~= "Pending" then
  hs.status = "Unknown"
end
return hs
