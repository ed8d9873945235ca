-- Collect facts about the Pod; the first rule whose facts all match decides.
local meta, status = obj.metadata or {}, obj.status or {}
local labels, notes = meta.labels or {}, meta.annotations or {}
local IMAGE = {}
for word in ([[ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName
  ImageInspectError RegistryUnavailable SignatureValidationFailed]]):gmatch("%a+") do IMAGE[word] = true end

local facts = { phase = status.phase, policy = (obj.spec or {}).restartPolicy }
facts.worker = labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0
for _, hook in ipairs({ { key = "argocd.argoproj.io/hook", except = "Skip" }, { key = "helm.sh/hook", except = "crd-install" } }) do
  if notes[hook.key] then
    facts.worker = facts.worker and notes[hook.key] == hook.except
    break
  end
end
for _, c in ipairs(status.conditions or {}) do
  if c.type == "Ready" then facts.ready = c.status == "True" end
end
for field, main in pairs({ containerStatuses = true, initContainerStatuses = false }) do
  for _, c in ipairs(status[field] or {}) do
    local reason = ((c.state or {}).waiting or {}).reason or ""
    if IMAGE[reason] then facts.image = true end
    if main and (reason:find("^Err") or reason:find("Error$") or reason:find("BackOff$")) then facts.stuck = true end
    if main and (c.lastState or {}).terminated then facts.restarted = true end
  end
end

local RULES = {
  { "Degraded",    "A container cannot start",  { worker = false, policy = "Always", stuck = true } },
  { "Healthy",     "Completed",                 { phase = "Succeeded" } },
  { "Degraded",    "Failed",                    { phase = "Failed" } },
  { "Degraded",    "An image is unusable",      { worker = true, image = true } },
  { "Healthy",     "Worker ready",              { worker = true, phase = "Running", ready = true } },
  { "Progressing", "Worker not ready",          { worker = true } },
  { "Healthy",     "Ready",                     { phase = "Running", policy = "Always", ready = true } },
  { "Degraded",    "Not ready after a restart", { phase = "Running", policy = "Always", restarted = true } },
  { "Progressing", "Running",                   { phase = "Running" } },
  { "Progressing", "Pending",                   { phase = "Pending" } },
  { "Unknown",     "No known phase",            {} },
}
for _, rule in ipairs(RULES) do
  local matches = true
  for fact, value in pairs(rule[3]) do matches = matches and facts[fact] == value end
  if matches then return { status = rule[1], message = rule[2] } end
end
