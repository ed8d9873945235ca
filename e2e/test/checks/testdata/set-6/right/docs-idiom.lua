-- Pod health in the style of Argo CD's documentation: one hs table, filled in and returned.
hs = {}
hs.status = "Progressing"
hs.message = "Waiting for the Pod"
if obj.status == nil then
  obj.status = {}
end

isHook = false
if obj.metadata.annotations ~= nil then
  if obj.metadata.annotations["argocd.argoproj.io/hook"] ~= nil then
    isHook = obj.metadata.annotations["argocd.argoproj.io/hook"] ~= "Skip"
  elseif obj.metadata.annotations["helm.sh/hook"] ~= nil then
    isHook = obj.metadata.annotations["helm.sh/hook"] ~= "crd-install"
  end
end

isWorker = false
if not isHook and obj.metadata.labels ~= nil then
  if obj.metadata.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    role = obj.metadata.labels["bridge.role"]
    id = obj.metadata.labels["bridge.worker_id"]
    isWorker = role ~= nil and role ~= "" and id ~= nil and id ~= ""
  end
end

isReady = false
if obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.type == "Ready" then
      isReady = condition.status == "True"
      break
    end
  end
end

if not isWorker and obj.spec.restartPolicy == "Always" and obj.status.containerStatuses ~= nil then
  for i, container in ipairs(obj.status.containerStatuses) do
    if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
      reason = container.state.waiting.reason
      if string.sub(reason, 1, 3) == "Err" or string.sub(reason, -5) == "Error" or string.sub(reason, -7) == "BackOff" then
        hs.status = "Degraded"
        hs.message = reason
        return hs
      end
    end
  end
end

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
  hs.message = "Completed"
  return hs
end
if obj.status.phase == "Failed" then
  hs.status = "Degraded"
  hs.message = obj.status.message or "Failed"
  return hs
end

if isWorker then
  for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    if obj.status[field] ~= nil then
      for j, container in ipairs(obj.status[field]) do
        if container.state ~= nil and container.state.waiting ~= nil then
          reason = container.state.waiting.reason
          if reason == "ErrImagePull" or reason == "ImagePullBackOff" or reason == "ErrImageNeverPull"
            or reason == "InvalidImageName" or reason == "ImageInspectError" or reason == "RegistryUnavailable"
            or reason == "SignatureValidationFailed" then
            hs.status = "Degraded"
            hs.message = reason
            return hs
          end
        end
      end
    end
  end
  if obj.status.phase == "Running" and isReady then
    hs.status = "Healthy"
    hs.message = "Ready"
  end
  return hs
end

if obj.status.phase == "Pending" then
  return hs
end
if obj.status.phase == "Running" then
  if obj.spec.restartPolicy == "Never" or obj.spec.restartPolicy == "OnFailure" then
    return hs
  end
  if obj.spec.restartPolicy == "Always" then
    if isReady then
      hs.status = "Healthy"
      hs.message = "Ready"
    elseif obj.status.containerStatuses ~= nil then
      for i, container in ipairs(obj.status.containerStatuses) do
        if container.lastState ~= nil and container.lastState.terminated ~= nil then
          hs.status = "Degraded"
          hs.message = "Restarted and not ready"
        end
      end
    end
    return hs
  end
end
hs.status = "Unknown"
hs.message = "No known phase"
return hs
