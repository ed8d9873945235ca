-- BEGIN argohealth worker rules
do
  -- A worker has all of these labels (true: any non-empty value) and is not a hook.
  local selector = { ["app.kubernetes.io/managed-by"] = "bridge-orchestrator", ["bridge.role"] = true, ["bridge.worker_id"] = true }
  local metadata = obj.metadata or {}
  local labels, annotations = metadata.labels or {}, metadata.annotations or {}
  local hook, helmHook = annotations["argocd.argoproj.io/hook"], annotations["helm.sh/hook"]
  local worker = hook == "Skip" or not hook and (not helmHook or helmHook == "crd-install")
  for name, wanted in pairs(selector) do
    local value = labels[name]
    if value ~= wanted and (wanted ~= true or not value or value == "") then worker = false end
  end

  if worker then
    local status = obj.status or {}
    local phase = status.phase
    if phase == "Succeeded" then return { status = "Healthy", message = "Worker completed" } end
    if phase == "Failed" and (status.message or "") ~= "" then return { status = "Degraded", message = status.message } end

    local harmless = { [""] = true, ContainerCreating = true, PodInitializing = true, RestartingAllContainers = true }
    for _, list in ipairs({ "containerStatuses", "initContainerStatuses" }) do
      for _, container in ipairs(status[list] or {}) do
        local state, name = container.state or {}, container.name or ""
        local waiting, ended = state.waiting, state.terminated
        if waiting and not harmless[waiting.reason or ""] then
          local detail = waiting.message and ": " .. waiting.message or ""
          return { status = "Degraded", message = 'Container "' .. name .. '" is waiting: ' .. waiting.reason .. detail }
        end
        -- Sidecars are init containers, and are killed at the end of a good run.
        if ended and (ended.exitCode or 0) ~= 0 and (list == "containerStatuses" or phase == "Failed") then
          return { status = "Degraded", message = 'Container "' .. name .. '" exited with code ' .. ended.exitCode .. ": " .. (ended.reason or "Error") }
        end
      end
    end

    if phase == "Failed" then return { status = "Degraded", message = "Worker failed" } end
    for _, condition in ipairs(status.conditions or {}) do
      if phase == "Running" and condition.type == "Ready" and condition.status == "True" then
        return { status = "Healthy", message = "Worker is ready" }
      end
    end
    return { status = "Progressing", message = "Worker is not ready" }
  end
end
-- END argohealth worker rules

-- An override replaces Argo CD's built-in check for every Pod, so the rest repeats that check.
local status, annotations = obj.status or {}, (obj.metadata or {}).annotations or {}
local phase, containers, policy = status.phase, status.containerStatuses or {}, (obj.spec or {}).restartPolicy
local health = { status = "Progressing", message = status.message }

if annotations["argocd.argoproj.io/ignore-restart-policy"] == "true" then
  local hook, helmHook = annotations["argocd.argoproj.io/hook"], annotations["helm.sh/hook"]
  if hook == "Skip" or not hook and (not helmHook or helmHook == "crd-install") then policy = "Always" end
end

if policy == "Always" then
  local messages = {}
  for _, container in ipairs(containers) do
    local waiting = (container.state or {}).waiting or {}
    local reason = waiting.reason or ""
    local failing = reason >= "Err" and reason < "Ers" -- starts with Err
    if string then
      failing = failing or reason:find("Error$") or reason:find("BackOff$")
    else -- without useOpenLibs there are no patterns, so name the kubelet's reasons
      for _, known in ipairs({
        "CrashLoopBackOff", "ImagePullBackOff", "ImageInspectError", "CreateContainerConfigError", "CreateContainerError",
        "RunContainerError", "KillContainerError", "RemoveContainerError", "PreCreateHookError", "PreStartHookError",
        "PostStartHookError", "CreatePodSandboxError", "ConfigPodSandboxError", "KillPodSandboxError", "ResizePodInPlaceError",
      }) do failing = failing or reason == known end
    end
    if failing then table.insert(messages, waiting.message or "") end
  end
  if #messages > 0 then return { status = "Degraded", message = table.concat(messages, ", ") } end
end

if phase == "Succeeded" then
  health.status = "Healthy"
elseif phase == "Failed" then
  local message = status.message or ""
  for _, list in ipairs({ status.initContainerStatuses or {}, containers }) do
    for _, container in ipairs(list) do
      local ended = (container.state or {}).terminated or {}
      if message == "" then message = ended.message or "" end
      if message == "" and ended.reason == "OOMKilled" then message = "OOMKilled" end
      if message == "" and (ended.exitCode or 0) ~= 0 then
        message = 'container "' .. (container.name or "") .. '" failed with exit code ' .. ended.exitCode
      end
    end
  end
  return { status = "Degraded", message = message }
elseif phase == "Running" and policy == "Always" then
  for _, container in ipairs(containers) do
    if (container.lastState or {}).terminated then health.status = "Degraded" end
  end
  for _, condition in ipairs(status.conditions or {}) do
    if condition.type == "Ready" and condition.status == "True" then health.status = "Healthy" end
  end
elseif phase ~= "Pending" and (phase ~= "Running" or policy ~= "Never" and policy ~= "OnFailure") then
  health.status = "Unknown"
end
return health
