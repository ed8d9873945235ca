-- Trusts no field to exist. Also reports crash loops of workers, and honours ignore-restart-policy.
local function dig(value, ...)
  for _, key in ipairs({ ... }) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  return value
end
local function text(...) local v = dig(...); return type(v) == "string" and v or "" end
local function list(...) local v = dig(...); return type(v) == "table" and v or {} end
local function answer(status, why) return { status = status, message = tostring(why or "") } end

local hook = false
local argo, helm = dig(obj, "metadata", "annotations", "argocd.argoproj.io/hook"), dig(obj, "metadata", "annotations", "helm.sh/hook")
if argo ~= nil then hook = argo ~= "Skip" elseif helm ~= nil then hook = helm ~= "crd-install" end

local labels, phase = list(obj, "metadata", "labels"), text(obj, "status", "phase")
local ready = false
for _, c in ipairs(list(obj, "status", "conditions")) do
  if text(c, "type") == "Ready" then ready = text(c, "status") == "True"; break end
end
local function looksBad(r) return (r:match("^Err") or r:match("Error$") or r:match("BackOff$")) ~= nil end

if not hook and text(labels, "app.kubernetes.io/managed-by") == "bridge-orchestrator"
  and text(labels, "bridge.role") ~= "" and text(labels, "bridge.worker_id") ~= "" then
  if phase == "Succeeded" then return answer("Healthy", "done") end
  if phase == "Failed" then return answer("Degraded", dig(obj, "status", "message")) end
  for _, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
    for _, c in ipairs(list(obj, "status", field)) do
      local r = text(c, "state", "waiting", "reason")
      if looksBad(r) or r == "InvalidImageName" or r == "RegistryUnavailable" or r == "SignatureValidationFailed" then
        return answer("Degraded", text(c, "name") .. ": " .. r)
      end
    end
  end
  if phase == "Unknown" then return answer("Unknown", "node lost") end
  return answer(phase == "Running" and ready and "Healthy" or "Progressing")
end

local always = text(obj, "spec", "restartPolicy") == "Always"
  or (not hook and text(obj, "metadata", "annotations", "argocd.argoproj.io/ignore-restart-policy") == "true")
local died = false
if always then
  for _, c in ipairs(list(obj, "status", "containerStatuses")) do
    if looksBad(text(c, "state", "waiting", "reason")) then return answer("Degraded", dig(c, "state", "waiting", "message")) end
    died = died or dig(c, "lastState", "terminated") ~= nil
  end
end
if phase == "Running" and always then
  if ready then return answer("Healthy") elseif died then return answer("Degraded", "restarted") end
end
local byPhase = { Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" }
return answer(byPhase[phase] or "Unknown", dig(obj, "status", "message"))
