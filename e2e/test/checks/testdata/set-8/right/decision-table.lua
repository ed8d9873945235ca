-- Gather facts, then take the first row whose facts all hold.
local ROWS = {
  { "Healthy", "Worker finished", worker = true, phase = "Succeeded" },
  { "Degraded", "Worker cannot get an image", worker = true, image = true },
  { "Degraded", "Pod failed", phase = "Failed" },
  { "Healthy", "Worker is serving", worker = true, phase = "Running", ready = true },
  { "Progressing", "Worker is starting or draining", worker = true },
  { "Degraded", "A container cannot start", always = true, stuck = true },
  { "Healthy", "Pod finished", phase = "Succeeded" },
  { "Progressing", "Pod is pending", phase = "Pending" },
  { "Healthy", "Pod is ready", phase = "Running", always = true, ready = true },
  { "Degraded", "A container restarted", phase = "Running", always = true, restarted = true },
  { "Progressing", "Pod is running", phase = "Running" },
  { "Unknown", "No known phase" },
}
local IMAGE = { ErrImagePull = 1, ImagePullBackOff = 1, ErrImageNeverPull = 1, InvalidImageName = 1,
  ImageInspectError = 1, RegistryUnavailable = 1, SignatureValidationFailed = 1 }

local labels, notes, st = obj.metadata.labels or {}, obj.metadata.annotations or {}, obj.status or {}
local facts = { phase = st.phase, always = obj.spec.restartPolicy == "Always" }

facts.worker = labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
for _, key in ipairs({ "bridge.role", "bridge.worker_id" }) do
  if (labels[key] or "") == "" then facts.worker = false end
end
for _, tool in ipairs({ { "argocd.argoproj.io/hook", "Skip" }, { "helm.sh/hook", "crd-install" } }) do
  if notes[tool[1]] then
    facts.worker = facts.worker and notes[tool[1]] == tool[2]
    break
  end
end
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" then facts.ready = c.status == "True" end
end
for field, regular in pairs({ initContainerStatuses = false, containerStatuses = true }) do
  for _, c in ipairs(st[field] or {}) do
    local reason = c.state and c.state.waiting and c.state.waiting.reason or ""
    if IMAGE[reason] then facts.image = true end
    if regular then
      for _, pattern in ipairs({ "^Err", "Error$", "BackOff$" }) do
        if reason:find(pattern) then facts.stuck = true end
      end
      if c.lastState and c.lastState.terminated then facts.restarted = true end
    end
  end
end

for _, row in ipairs(ROWS) do
  local holds = true
  for fact, wanted in pairs(row) do
    if type(fact) == "string" and facts[fact] ~= wanted then holds = false end
  end
  if holds then return { status = row[1], message = row[2] } end
end
