-- Collect facts about the Pod, then take the first rule whose facts all match.
local meta, status = obj.metadata or {}, obj.status or {}
local labels, notes = meta.labels or {}, meta.annotations or {}
local facts = { phase = status.phase, policy = (obj.spec or {}).restartPolicy }

local IMAGE_ERRORS = {}
for word in ([[ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName
  ImageInspectError RegistryUnavailable SignatureValidationFailed]]):gmatch("%a+") do IMAGE_ERRORS[word] = true end

local hook = false
for _, source in ipairs({ { "argocd.argoproj.io/hook", "Skip" }, { "helm.sh/hook", "crd-install" } }) do
  if notes[source[1]] then
    hook = notes[source[1]] ~= source[2]
    break
  end
end
facts.worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0
for _, c in ipairs(status.conditions or {}) do
  if c.type == "Ready" then
    facts.ready = c.status == "True"
    break
  end
end
for field, main in pairs({ containerStatuses = true, initContainerStatuses = false }) do
  for _, c in ipairs(status[field] or {}) do
    local reason = c.state and c.state.waiting and c.state.waiting.reason or ""
    if IMAGE_ERRORS[reason] then facts.badImage = true end
    if main and (reason:find("^Err") or reason:find("Error$") or reason:find("BackOff$")) then facts.stuck = true end
    if main and c.lastState and c.lastState.terminated then facts.crashed = true end
  end
end

local RULES = {
  { "Degraded", "a container cannot start", { worker = false, policy = "Always", stuck = true } },
  { "Healthy", "completed", { phase = "Succeeded" } },
  { "Degraded", "failed", { phase = "Failed" } },
  { "Degraded", "image error", { worker = true, badImage = true } },
  { "Healthy", "ready", { worker = true, phase = "Running", ready = true } },
  { "Progressing", "starting or draining", { worker = true } },
  { "Progressing", "pending", { phase = "Pending" } },
  { "Healthy", "ready", { phase = "Running", policy = "Always", ready = true } },
  { "Degraded", "restarted and not ready", { phase = "Running", policy = "Always", crashed = true } },
  { "Progressing", "not ready", { phase = "Running", policy = "Always" } },
  { "Progressing", "running", { phase = "Running", policy = "OnFailure" } },
  { "Progressing", "running", { phase = "Running", policy = "Never" } },
  { "Unknown", "no rule applies", {} },
}
for _, rule in ipairs(RULES) do
  local matches = true
  for name, wanted in pairs(rule[3]) do matches = matches and facts[name] == wanted end
  if matches then return { status = rule[1], message = rule[2] } end
end
