-- Small helpers over a dotted-path accessor.
local function get(root, path, default)
  local node = root
  for key in path:gmatch("[^.]+") do
    if type(node) ~= "table" then return default end
    node = node[key]
  end
  if node == nil then return default end
  return node
end

local function some(list, test)
  for i = 1, #list do
    if test(list[i]) then return list[i] end
  end
  return nil
end

local function isHook(pod)
  local notes = get(pod, "metadata.annotations", {})
  if notes["argocd.argoproj.io/hook"] ~= nil then return notes["argocd.argoproj.io/hook"] ~= "Skip" end
  return notes["helm.sh/hook"] ~= nil and notes["helm.sh/hook"] ~= "crd-install"
end

local function isWorker(pod)
  local labels = get(pod, "metadata.labels", {})
  return labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
    and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0 and not isHook(pod)
end

local function isReady(pod)
  return some(get(pod, "status.conditions", {}), function(c) return c.type == "Ready" and c.status == "True" end) ~= nil
end

local function cannotPull(container)
  local reason = get(container, "state.waiting.reason")
  return some({ "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError",
    "RegistryUnavailable", "SignatureValidationFailed" }, function(known) return known == reason end) ~= nil
end

local function isStuck(container)
  local reason = get(container, "state.waiting.reason", "")
  return reason:sub(1, 3) == "Err" or reason:sub(-5) == "Error" or reason:sub(-7) == "BackOff"
end

local function workerStatus(pod)
  local phase = get(pod, "status.phase")
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" or some(get(pod, "status.initContainerStatuses", {}), cannotPull)
    or some(get(pod, "status.containerStatuses", {}), cannotPull) then return "Degraded" end
  if phase == "Running" and isReady(pod) then return "Healthy" end
  return "Progressing"
end

local function ordinaryStatus(pod)
  local phase, containers = get(pod, "status.phase"), get(pod, "status.containerStatuses", {})
  local always = get(pod, "spec.restartPolicy") == "Always"
  if phase == "Failed" or always and some(containers, isStuck) then return "Degraded" end
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Pending" then return "Progressing" end
  if phase ~= "Running" then return "Unknown" end
  if always and isReady(pod) then return "Healthy" end
  if always and some(containers, function(c) return get(c, "lastState.terminated") end) then return "Degraded" end
  return "Progressing"
end

local judge = isWorker(obj) and workerStatus or ordinaryStatus
return { status = judge(obj), message = get(obj, "status.message", "") }
