-- The managed-by label is matched by prefix, which takes in another controller's Pods.
-- base: none
local function find(list, test)
  for _, item in ipairs(list or {}) do
    if test(item) then return item end
  end
end
local function waiting(list, patterns)
  return find(list, function(c)
    local w = (c.state or {}).waiting
    return w and find(patterns, function(p) return string.match(w.reason or "", p) end)
  end)
end
local function isWorker(m)
  local l, a = m.labels or {}, m.annotations or {}
  if a["argocd.argoproj.io/hook"] then
    if a["argocd.argoproj.io/hook"] ~= "Skip" then return false end
  elseif a["helm.sh/hook"] and a["helm.sh/hook"] ~= "crd-install" then
    return false
  end
  return (l["app.kubernetes.io/managed-by"] or ""):find("^bridge%-orchestrator") ~= nil and #(l["bridge.role"] or "") > 0 and #(l["bridge.worker_id"] or "") > 0
end
local s = obj.status or {}
local PULL = { "Image", "^RegistryUnavailable$", "^SignatureValidationFailed$" }
local PHASES = { Pending = "Progressing", Running = "Progressing", Succeeded = "Healthy", Failed = "Degraded" }
local ready = s.phase == "Running" and find(s.conditions, function(c) return c.type == "Ready" and c.status == "True" end)
local hs = { status = PHASES[s.phase or ""] or "Unknown", message = s.message }
if isWorker(obj.metadata) then
  local bad = waiting(s.initContainerStatuses, PULL) or waiting(s.containerStatuses, PULL)
  if bad and s.phase ~= "Succeeded" then
    hs.status, hs.message = "Degraded", bad.state.waiting.reason
  elseif ready then
    hs.status = "Healthy"
  end
elseif obj.spec.restartPolicy == "Always" then
  if waiting(s.containerStatuses, { "^Err", "Error$", "BackOff$" }) then
    hs.status = "Degraded"
  elseif ready then
    hs.status = "Healthy"
  elseif s.phase == "Running" and find(s.containerStatuses, function(c) return (c.lastState or {}).terminated end) then
    hs.status = "Degraded"
  end
end
return hs
