-- In the style of the examples in Argo CD's documentation.
hs = {}
hs.status = "Unknown"
hs.message = ""

worker = false
if obj.metadata ~= nil and obj.metadata.labels ~= nil then
  role = obj.metadata.labels["bridge.role"]
  id = obj.metadata.labels["bridge.worker_id"]
  if obj.metadata.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
    if role ~= nil and role ~= "" and id ~= nil and id ~= "" then
      worker = true
    end
  end
  if obj.metadata.annotations ~= nil then
    argoHook = obj.metadata.annotations["argocd.argoproj.io/hook"]
    helmHook = obj.metadata.annotations["helm.sh/hook"]
    if argoHook ~= nil then
      if argoHook ~= "Skip" then
        worker = false
      end
    elseif helmHook ~= nil and helmHook ~= "crd-install" then
      worker = false
    end
  end
end
if worker then
  hs.status = "Progressing"
end
if obj.status == nil then
  return hs
end

policy = ""
if obj.spec ~= nil then
  policy = obj.spec.restartPolicy
end
ready = false
if obj.status.conditions ~= nil then
  for i, condition in ipairs(obj.status.conditions) do
    if condition.type == "Ready" and condition.status == "True" then
      ready = true
    end
  end
end

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
elseif obj.status.phase == "Pending" then
  hs.status = "Progressing"
elseif obj.status.phase == "Running" then
  if ready and (worker or policy == "Always") then
    hs.status = "Healthy"
  elseif policy == "Always" or policy == "OnFailure" or policy == "Never" then
    hs.status = "Progressing"
    if not worker and policy == "Always" and obj.status.containerStatuses ~= nil then
      for i, container in ipairs(obj.status.containerStatuses) do
        if container.lastState ~= nil and container.lastState.terminated ~= nil then
          hs.status = "Degraded"
        end
      end
    end
  end
end

for i, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
  if obj.status[field] ~= nil then
    for j, container in ipairs(obj.status[field]) do
      if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
        reason = container.state.waiting.reason
        bad = string.match(reason, "^Err") or string.match(reason, "Error$") or string.match(reason, "BackOff$")
        if worker then
          bad = bad or reason == "InvalidImageName" or reason == "RegistryUnavailable" or reason == "SignatureValidationFailed"
          bad = bad and obj.status.phase ~= "Succeeded"
        else
          bad = bad and policy == "Always" and field == "containerStatuses"
        end
        if bad then
          hs.status = "Degraded"
          hs.message = reason
        end
      end
    end
  end
end
return hs
