-- Written like the examples in Argo CD's documentation.
hs = {}
hs.status = "Unknown"
hs.message = ""

isWorker = false
if obj.metadata.labels ~= nil then
  if obj.metadata.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    if obj.metadata.labels["bridge.role"] ~= nil and obj.metadata.labels["bridge.role"] ~= "" then
      if obj.metadata.labels["bridge.worker_id"] ~= nil and obj.metadata.labels["bridge.worker_id"] ~= "" then
        isWorker = true
      end
    end
  end
end
if obj.metadata.annotations ~= nil then
  if obj.metadata.annotations["argocd.argoproj.io/hook"] ~= nil then
    if obj.metadata.annotations["argocd.argoproj.io/hook"] ~= "Skip" then
      isWorker = false
    end
  elseif obj.metadata.annotations["helm.sh/hook"] ~= nil and obj.metadata.annotations["helm.sh/hook"] ~= "crd-install" then
    isWorker = false
  end
end

if obj.status == nil then
  if isWorker then
    hs.status = "Progressing"
  end
  return hs
end
if obj.status.message ~= nil then
  hs.message = obj.status.message
end

podReady = false
if obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.type == "Ready" and condition.status == "True" then
      podReady = true
    end
  end
end

if isWorker then
  if obj.status.phase == "Succeeded" then
    hs.status = "Healthy"
    return hs
  end
  if obj.status.phase == "Failed" then
    hs.status = "Degraded"
    return hs
  end
  for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    if obj.status[field] ~= nil then
      for j, container in ipairs(obj.status[field]) do
        if container.state ~= nil and container.state.waiting ~= nil then
          reason = container.state.waiting.reason
          if reason == "ErrImagePull" or reason == "ImagePullBackOff" or reason == "ErrImageNeverPull"
            or reason == "InvalidImageName" or reason == "ImageInspectError" or reason == "RegistryUnavailable"
            or reason == "SignatureValidationFailed" or reason == "CreateContainerConfigError" then
            hs.status = "Degraded"
            hs.message = reason
            return hs
          end
        end
      end
    end
  end
  if obj.status.phase == "Running" and podReady then
    hs.status = "Healthy"
    hs.message = "Worker is ready"
    return hs
  end
  hs.status = "Progressing"
  hs.message = "Waiting for worker"
  return hs
end

restarted = false
if obj.spec.restartPolicy == "Always" and obj.status.containerStatuses ~= nil then
  for i, container in ipairs(obj.status.containerStatuses) do
    if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
      reason = container.state.waiting.reason
      if string.sub(reason, 1, 3) == "Err" or string.sub(reason, -5) == "Error" or string.sub(reason, -7) == "BackOff" then
        hs.status = "Degraded"
        hs.message = reason
        return hs
      end
    end
    if container.lastState ~= nil and container.lastState.terminated ~= nil then
      restarted = true
    end
  end
end

if obj.status.phase == "Pending" then
  hs.status = "Progressing"
elseif obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
elseif obj.status.phase == "Running" then
  if obj.spec.restartPolicy == "Always" then
    if podReady then
      hs.status = "Healthy"
    elseif restarted then
      hs.status = "Degraded"
    else
      hs.status = "Progressing"
    end
  elseif obj.spec.restartPolicy == "OnFailure" or obj.spec.restartPolicy == "Never" then
    hs.status = "Progressing"
  end
end
return hs
