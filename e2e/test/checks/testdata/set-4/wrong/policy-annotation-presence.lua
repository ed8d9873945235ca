-- Honours ignore-restart-policy whatever its value, even "false".
-- base: none
hs = {}
hs.status = "Unknown"
hs.message = ""
if obj.status == nil then obj.status = {} end

worker = false
if obj.metadata.labels ~= nil and obj.metadata.labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator" then
  role = obj.metadata.labels["bridge.role"]
  id = obj.metadata.labels["bridge.worker_id"]
  if role ~= nil and role ~= "" and id ~= nil and id ~= "" then worker = true end
end
if obj.metadata.annotations ~= nil then
  argoHook = obj.metadata.annotations["argocd.argoproj.io/hook"]
  helmHook = obj.metadata.annotations["helm.sh/hook"]
  if argoHook ~= nil then
    if argoHook ~= "Skip" then worker = false end
  elseif helmHook ~= nil and helmHook ~= "crd-install" then
    worker = false
  end
end
always = obj.spec.restartPolicy == "Always"
if obj.metadata.annotations ~= nil and argoHook == nil and helmHook == nil then
  if obj.metadata.annotations["argocd.argoproj.io/ignore-restart-policy"] then always = true end
end

if obj.status.phase == "Succeeded" then
  hs.status = "Healthy"
elseif obj.status.phase == "Failed" then
  hs.status = "Degraded"
elseif worker or obj.status.phase == "Pending" or obj.status.phase == "Running" then
  hs.status = "Progressing"
end

if obj.status.phase == "Running" and (worker or always) then
  for i, container in ipairs(obj.status.containerStatuses or {}) do
    if not worker and container.lastState ~= nil and container.lastState.terminated ~= nil then hs.status = "Degraded" end
  end
  for i, condition in ipairs(obj.status.conditions or {}) do
    if condition.type == "Ready" and condition.status == "True" then hs.status = "Healthy" end
  end
end

lists = {}
if worker and obj.status.phase ~= "Succeeded" then
  lists = { obj.status.initContainerStatuses or {}, obj.status.containerStatuses or {} }
elseif always and not worker then
  lists = { obj.status.containerStatuses or {} }
end
for i, list in ipairs(lists) do
  for j, container in ipairs(list) do
    if container.state ~= nil and container.state.waiting ~= nil and container.state.waiting.reason ~= nil then
      reason = container.state.waiting.reason
      bad = string.match(reason, "^Err") or string.match(reason, "Error$") or string.match(reason, "BackOff$")
      if worker and (reason == "InvalidImageName" or reason == "RegistryUnavailable" or reason == "SignatureValidationFailed") then bad = true end
      if bad then
        hs.status = "Degraded"
        hs.message = container.name .. ": " .. reason
      end
    end
  end
end
return hs
