-- Collect facts about the Pod, then take the first rule whose facts all hold.
local RULES = {
  { when = { worker = true, phase = "Succeeded" }, say = "Healthy", why = "worker finished" },
  { when = { worker = true, phase = "Failed" }, say = "Degraded", why = "worker failed" },
  { when = { worker = true, imageError = true }, say = "Degraded", why = "worker cannot get an image" },
  { when = { worker = true, phase = "Running", ready = true }, say = "Healthy", why = "worker ready" },
  { when = { worker = true }, say = "Progressing", why = "worker not ready" },
  { when = { policy = "Always", failing = true }, say = "Degraded", why = "a container cannot start" },
  { when = { phase = "Pending" }, say = "Progressing", why = "pending" },
  { when = { phase = "Succeeded" }, say = "Healthy", why = "completed" },
  { when = { phase = "Failed" }, say = "Degraded", why = "failed" },
  { when = { phase = "Running", policy = "Always", ready = true }, say = "Healthy", why = "ready" },
  { when = { phase = "Running", policy = "Always", died = true }, say = "Degraded", why = "not ready after a restart" },
  { when = { phase = "Running", policy = "Always" }, say = "Progressing", why = "not ready" },
  { when = { phase = "Running", policy = "OnFailure" }, say = "Progressing", why = "running to completion" },
  { when = { phase = "Running", policy = "Never" }, say = "Progressing", why = "running to completion" },
  { when = {}, say = "Unknown", why = "no rule for this phase" },
}
local IMAGE_ERRORS = {
  ErrImagePull = true, ImagePullBackOff = true, ErrImageNeverPull = true, InvalidImageName = true,
  ImageInspectError = true, RegistryUnavailable = true, SignatureValidationFailed = true,
}
local FAILING = { "^Err", "Error$", "BackOff$" }
-- The first of these annotations that is present decides.
local HOOKS = { { key = "argocd.argoproj.io/hook", except = "Skip" }, { key = "helm.sh/hook", except = "crd-install" } }

local status, labels, annotations = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local facts = { phase = status.phase, policy = (obj.spec or {}).restartPolicy }

for _, hook in ipairs(HOOKS) do
  if annotations[hook.key] then
    facts.hook = annotations[hook.key] ~= hook.except
    break
  end
end
facts.worker = not facts.hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0

for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Ready" then
    facts.ready = condition.status == "True"
    break
  end
end
for field, isMain in pairs({ initContainerStatuses = false, containerStatuses = true }) do
  for _, container in ipairs(status[field] or {}) do
    local reason = ((container.state or {}).waiting or {}).reason or ""
    if IMAGE_ERRORS[reason] then facts.imageError = true end
    if isMain then
      for _, pattern in ipairs(FAILING) do
        if reason:find(pattern) then facts.failing = true end
      end
      if (container.lastState or {}).terminated then facts.died = true end
    end
  end
end

for _, rule in ipairs(RULES) do
  local holds = true
  for fact, value in pairs(rule.when) do holds = holds and facts[fact] == value end
  if holds then return { status = rule.say, message = rule.why } end
end
