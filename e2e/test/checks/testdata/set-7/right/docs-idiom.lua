-- In the manner of the examples in Argo's documentation.
hs = {}
hs.status = "Unknown"
hs.message = "Pod phase is not known"
if obj.status == nil then
  obj.status = {}
end

worker = false
if obj.metadata.labels ~= nil then
  if obj.metadata.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    role = obj.metadata.labels["bridge.role"]
    id = obj.metadata.labels["bridge.worker_id"]
    if role ~= nil and role ~= "" and id ~= nil and id ~= "" then
      worker = true
    end
  end
end
if obj.metadata.annotations ~= nil then
  if obj.metadata.annotations["argocd.argoproj.io/hook"] ~= nil then
    if obj.metadata.annotations["argocd.argoproj.io/hook"] ~= "Skip" then
      worker = false
    end
  elseif obj.metadata.annotations["helm.sh/hook"] ~= nil and obj.metadata.annotations["helm.sh/hook"] ~= "crd-install" then
    worker = false
  end
end
service = not worker and obj.spec.restartPolicy == "Always"

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
  hs.message = "Pod completed"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
  hs.message = "Pod failed"
elseif obj.status.phase == "Pending" or obj.status.phase == "Running" or worker then
  hs.status = "Progressing"
  hs.message = "Waiting for Pod"
end

if obj.status.phase == "Running" then
  if service and obj.status.containerStatuses ~= nil then
    for i, container in ipairs(obj.status.containerStatuses) do
      if container.lastState ~= nil and container.lastState.terminated ~= nil then
        hs.status = "Degraded"
        hs.message = container.name .. " restarted"
      end
    end
  end
  if (service or worker) and obj.status.conditions ~= nil then
    for i, condition in ipairs(obj.status.conditions) do
      if condition.type == "Ready" and condition.status == "True" then
        hs.status = "Healthy"
        hs.message = "Pod is ready"
      end
    end
  end
end

imageErrors = " ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName ImageInspectError RegistryUnavailable SignatureValidationFailed "
for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
  if obj.status[field] ~= nil then
    for j, container in ipairs(obj.status[field]) do
      if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
        reason = container.state.waiting.reason
        if worker and obj.status.phase ~= "Succeeded" and string.find(imageErrors, " " .. reason .. " ", 1, true) ~= nil then
          hs.status = "Degraded"
          hs.message = reason
        end
        if service and field == "containerStatuses" then
          if string.find(reason, "^Err") or string.find(reason, "Error$") or string.find(reason, "BackOff$") then
            hs.status = "Degraded"
            hs.message = reason
          end
        end
      end
    end
  end
end
return hs
