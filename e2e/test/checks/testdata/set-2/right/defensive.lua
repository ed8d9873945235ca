-- Trusts no field to be present or of the expected type. Strict with workers: a broken configuration
-- or a crash loop is Degraded too. Honours ignore-restart-policy on Pods that are not hooks.
local function dig(value, ...)
  for i = 1, select("#", ...) do
    if type(value) ~= "table" then return nil end
    local key = select(i, ...)
    value = value[key]
  end
  return value
end
local function text(...)
  local value = dig(...)
  return type(value) == "string" and value or ""
end
local function status_list(name)
  local value = dig(obj, "status", name)
  return type(value) == "table" and value or {}
end
local function first_waiting(name, is_bad)
  for _, container in ipairs(status_list(name)) do
    local reason = text(container, "state", "waiting", "reason")
    if is_bad(reason) then return string.format("%s: %s", text(container, "name"), reason) end
  end
  return nil
end
local function argo_dislikes(reason)
  return reason:sub(1, 3) == "Err" or reason:sub(-5) == "Error" or reason:sub(-7) == "BackOff"
end
local function we_dislike(reason)
  return argo_dislikes(reason) or reason == "InvalidImageName" or reason == "RegistryUnavailable" or reason == "SignatureValidationFailed"
end

local function assess()
  local phase, notes, labels = text(obj, "status", "phase"), dig(obj, "metadata", "annotations"), dig(obj, "metadata", "labels")
  local hook = false
  if dig(notes, "argocd.argoproj.io/hook") ~= nil then
    hook = text(notes, "argocd.argoproj.io/hook") ~= "Skip"
  elseif dig(notes, "helm.sh/hook") ~= nil then
    hook = text(notes, "helm.sh/hook") ~= "crd-install"
  end
  local worker = not hook and text(labels, "app.kubernetes.io/managed-by") == "bridge-orchestrator"
    and text(labels, "bridge.role") ~= "" and text(labels, "bridge.worker_id") ~= ""
  local always = text(obj, "spec", "restartPolicy") == "Always"
    or (not hook and text(notes, "argocd.argoproj.io/ignore-restart-policy") == "true")

  local problem
  if worker then
    if phase ~= "Succeeded" then
      problem = first_waiting("initContainerStatuses", we_dislike) or first_waiting("containerStatuses", we_dislike)
    end
  elseif always then
    problem = first_waiting("containerStatuses", argo_dislikes)
  end
  if problem then return "Degraded", problem end
  if phase == "Succeeded" then return "Healthy", "completed" end
  if phase == "Failed" then return "Degraded", text(obj, "status", "message") end
  if phase == "Pending" or (worker and phase == "") then return "Progressing", "pending" end
  if phase ~= "Running" then return "Unknown", "phase is not known" end
  if not worker and not always then return "Progressing", "running to completion" end

  for _, condition in ipairs(status_list("conditions")) do
    if text(condition, "type") == "Ready" and text(condition, "status") == "True" then return "Healthy", "ready" end
  end
  if not worker then
    for _, container in ipairs(status_list("containerStatuses")) do
      if dig(container, "lastState", "terminated") ~= nil then return "Degraded", "not ready after a restart" end
    end
  end
  return "Progressing", "not ready"
end

local ok, status, message = pcall(assess)
if not ok then return { status = "Unknown", message = tostring(status) } end
return { status = status, message = message }
