-- Pod health, in the style of the examples in Argo CD's documentation.
hs = {}
hs.status = "Progressing"
hs.message = "Waiting for Pod"

isWorker = false
if obj.metadata ~= nil and obj.metadata.labels ~= nil then
  l = obj.metadata.labels
  if l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    if l["bridge.role"] ~= nil and l["bridge.role"] ~= "" and l["bridge.worker_id"] ~= nil and l["bridge.worker_id"] ~= "" then
      isWorker = true
    end
  end
  a = obj.metadata.annotations
  if a ~= nil then
    if a["argocd.argoproj.io/hook"] ~= nil then
      if a["argocd.argoproj.io/hook"] ~= "Skip" then
        isWorker = false
      end
    elseif a["helm.sh/hook"] ~= nil and a["helm.sh/hook"] ~= "crd-install" then
      isWorker = false
    end
  end
end

if obj.status == nil then
  if not isWorker then
    hs.status = "Unknown"
  end
  return hs
end

isAlways = obj.spec ~= nil and obj.spec.restartPolicy == "Always"
if not isWorker and isAlways and obj.status.containerStatuses ~= nil then
  for i, c in ipairs(obj.status.containerStatuses) do
    if c.state ~= nil and c.state.waiting ~= nil and c.state.waiting.reason ~= nil then
      r = c.state.waiting.reason
      if string.sub(r, 1, 3) == "Err" or string.sub(r, -5) == "Error" or string.sub(r, -7) == "BackOff" then
        hs.status = "Degraded"
        hs.message = r
        return hs
      end
    end
  end
end

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
  hs.message = "Pod completed"
  return hs
end
if obj.status.phase == "Failed" then
  hs.status = "Degraded"
  hs.message = obj.status.message or "Pod failed"
  return hs
end

if isWorker then
  for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    if obj.status[field] ~= nil then
      for j, c in ipairs(obj.status[field]) do
        if c.state ~= nil and c.state.waiting ~= nil then
          r = c.state.waiting.reason
          if r == "ErrImagePull" or r == "ImagePullBackOff" or r == "ErrImageNeverPull" or r == "InvalidImageName"
            or r == "ImageInspectError" or r == "RegistryUnavailable" or r == "SignatureValidationFailed" then
            hs.status = "Degraded"
            hs.message = r
            return hs
          end
        end
      end
    end
  end
end

if obj.status.phase == "Running" then
  if (isWorker or isAlways) and obj.status.conditions ~= nil then
    for i, condition in ipairs(obj.status.conditions) do
      if condition.type == "Ready" and condition.status == "True" then
        hs.status = "Healthy"
        hs.message = "Pod is ready"
        return hs
      end
    end
  end
  if not isWorker and isAlways and obj.status.containerStatuses ~= nil then
    for i, c in ipairs(obj.status.containerStatuses) do
      if c.lastState ~= nil and c.lastState.terminated ~= nil then
        hs.status = "Degraded"
        hs.message = "Not ready after a restart"
      end
    end
  end
elseif obj.status.phase ~= "Pending" then
  hs.status = "Unknown"
  hs.message = "Unknown phase"
end
return hs
