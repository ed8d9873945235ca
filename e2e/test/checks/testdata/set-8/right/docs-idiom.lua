-- In the manner of the examples in Argo CD's documentation.
hs = {}
hs.status = "Unknown"
hs.message = ""

worker = false
if obj.metadata.labels ~= nil then
  l = obj.metadata.labels
  if l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    if l["bridge.role"] ~= nil and l["bridge.role"] ~= "" and l["bridge.worker_id"] ~= nil and l["bridge.worker_id"] ~= "" then
      worker = true
    end
  end
end
if obj.metadata.annotations ~= nil then
  a = obj.metadata.annotations
  if a["argocd.argoproj.io/hook"] ~= nil then
    if a["argocd.argoproj.io/hook"] ~= "Skip" then
      worker = false
    end
  elseif a["helm.sh/hook"] ~= nil and a["helm.sh/hook"] ~= "crd-install" then
    worker = false
  end
end
if worker then
  hs.status = "Progressing"
end
if obj.status == nil then
  return hs
end

ready = false
if obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.type == "Ready" and condition.status == "True" then
      ready = true
    end
  end
end

waiting = {}
restarted = false
if obj.status.containerStatuses ~= nil then
  for i, container in ipairs(obj.status.containerStatuses) do
    if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
      table.insert(waiting, container.state.waiting.reason)
    end
    if container.lastState ~= nil and container.lastState.terminated ~= nil then
      restarted = true
    end
  end
end
if worker and obj.status.initContainerStatuses ~= nil then
  for i, container in ipairs(obj.status.initContainerStatuses) do
    if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
      table.insert(waiting, container.state.waiting.reason)
    end
  end
end

if (worker and obj.status.phase ~= "Succeeded") or (not worker and obj.spec.restartPolicy == "Always") then
  for i, reason in ipairs(waiting) do
    bad = string.find(reason, "^Err") or string.find(reason, "Error$") or string.find(reason, "BackOff$")
    if worker and (reason == "InvalidImageName" or reason == "RegistryUnavailable" or reason == "SignatureValidationFailed") then
      bad = true
    end
    if bad then
      hs.status = "Degraded"
      hs.message = reason
      return hs
    end
  end
end

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
  hs.message = "Pod failed"
elseif obj.status.phase == "Pending" then
  hs.status = "Progressing"
elseif obj.status.phase == "Running" then
  hs.status = "Progressing"
  if ready and (worker or obj.spec.restartPolicy == "Always") then
    hs.status = "Healthy"
  elseif restarted and not worker and obj.spec.restartPolicy == "Always" then
    hs.status = "Degraded"
    hs.message = "Not ready after a restart"
  end
end
return hs
