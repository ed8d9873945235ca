-- Collect facts about the Pod, then take the first row whose facts all match.
local meta, st = obj.metadata or {}, obj.status or {}
local labels, notes = meta.labels or {}, meta.annotations or {}
local IMAGE = {
  ErrImagePull = true, ImagePullBackOff = true, ErrImageNeverPull = true, InvalidImageName = true,
  ImageInspectError = true, RegistryUnavailable = true, SignatureValidationFailed = true,
}
local facts = { phase = st.phase, policy = (obj.spec or {}).restartPolicy }

local hook = false
for _, source in ipairs({ { "argocd.argoproj.io/hook", "Skip" }, { "helm.sh/hook", "crd-install" } }) do
  if notes[source[1]] then
    hook = notes[source[1]] ~= source[2]
    break
  end
end
facts.worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0

for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" and facts.ready == nil then facts.ready = c.status == "True" end
end
for field, main in pairs({ containerStatuses = true, initContainerStatuses = false }) do
  for _, c in ipairs(st[field] or {}) do
    local reason = c.state and c.state.waiting and c.state.waiting.reason or ""
    if IMAGE[reason] then facts.image = true end
    if main then
      for _, pattern in ipairs({ "^Err", "Error$", "BackOff$" }) do
        if reason:find(pattern) then facts.stuck = true end
      end
      if c.lastState and c.lastState.terminated then facts.died = true end
    end
  end
end

local ROWS = {
  { "Healthy",     "worker completed",     { worker = true, phase = "Succeeded" } },
  { "Degraded",    "worker failed",        { worker = true, phase = "Failed" } },
  { "Degraded",    "image is unavailable", { worker = true, image = true } },
  { "Healthy",     "worker ready",         { worker = true, phase = "Running", ready = true } },
  { "Progressing", "worker not ready",     { worker = true } },
  { "Degraded",    "container is stuck",   { policy = "Always", stuck = true } },
  { "Progressing", "pending",              { phase = "Pending" } },
  { "Healthy",     "completed",            { phase = "Succeeded" } },
  { "Degraded",    "failed",               { phase = "Failed" } },
  { "Healthy",     "ready",                { phase = "Running", policy = "Always", ready = true } },
  { "Degraded",    "container restarted",  { phase = "Running", policy = "Always", died = true } },
  { "Progressing", "not ready",            { phase = "Running", policy = "Always" } },
  { "Progressing", "still running",        { phase = "Running", policy = "OnFailure" } },
  { "Progressing", "still running",        { phase = "Running", policy = "Never" } },
  { "Unknown",     "unknown phase",        {} },
}
for _, row in ipairs(ROWS) do
  local matches = true
  for fact, wanted in pairs(row[3]) do matches = matches and facts[fact] == wanted end
  if matches then return { status = row[1], message = row[2] } end
end
