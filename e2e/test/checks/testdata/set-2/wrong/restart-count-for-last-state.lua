-- Uses restartCount in place of lastState, which is empty once the dead container has been collected.
-- base: none
local function get(t, k, ...) if k == nil or t == nil then return t end return get(t[k], ...) end
local function label(k) return get(obj, "metadata", "labels", k) or "" end
local function note(k) return get(obj, "metadata", "annotations", k) end
local function some(field, f)
  for _, x in ipairs(get(obj, "status", field) or {}) do if f(x) then return true end end
end
local function reason(c) return get(c, "state", "waiting", "reason") or "" end
local phase = get(obj, "status", "phase")
local ready = some("conditions", function(c) return c.type == "Ready" and c.status == "True" end)
local function worker()
  local function pull(c) local r = reason(c) return r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" end
  if phase == "Succeeded" then return "Healthy" end
  if phase == "Failed" then return "Degraded" end
  if some("initContainerStatuses", pull) or some("containerStatuses", pull) then return "Degraded" end
  return phase == "Running" and ready and "Healthy" or "Progressing"
end
local function other()
  if obj.spec.restartPolicy == "Always" then
    local function stuck(c) local r = reason(c) return r:sub(1, 3) == "Err" or r:sub(-5) == "Error" or r:sub(-7) == "BackOff" end
    if some("containerStatuses", stuck) then return "Degraded" end
    if phase == "Running" and ready then return "Healthy" end
    if phase == "Running" and some("containerStatuses", function(c) return (c.restartCount or 0) > 0 end) then return "Degraded" end
  end
  if phase == "Pending" or phase == "Running" then return "Progressing" end
  return phase == "Succeeded" and "Healthy" or phase == "Failed" and "Degraded" or "Unknown"
end
local argo, helm = note("argocd.argoproj.io/hook"), note("helm.sh/hook")
local plain = argo == "Skip" or argo == nil and (helm == nil or helm == "crd-install")
local ours = label("app.kubernetes.io/managed-by") == "bridge-orchestrator" and label("bridge.role") ~= "" and label("bridge.worker_id") ~= ""
return { status = ours and plain and worker() or other() }
