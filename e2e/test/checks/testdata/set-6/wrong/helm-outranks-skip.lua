-- Tests the two hook annotations independently, so Argo's Skip no longer cancels a Helm hook.
-- base: none
local ROWS = {
  { "Healthy",     { worker = true, phase = "Succeeded" } },
  { "Degraded",    { worker = true, phase = "Failed" } },
  { "Degraded",    { worker = true, noImage = true } },
  { "Healthy",     { worker = true, phase = "Running", ready = true } },
  { "Progressing", { worker = true } },
  { "Degraded",    { policy = "Always", stuck = true } },
  { "Progressing", { phase = "Pending" } },
  { "Healthy",     { phase = "Succeeded" } },
  { "Degraded",    { phase = "Failed" } },
  { "Healthy",     { phase = "Running", policy = "Always", ready = true } },
  { "Degraded",    { phase = "Running", policy = "Always", restarted = true } },
  { "Progressing", { phase = "Running", policy = "Always" } },
  { "Progressing", { phase = "Running", policy = "OnFailure" } },
  { "Progressing", { phase = "Running", policy = "Never" } },
  { "Unknown",     {} },
}
local NO_IMAGE = {
  ErrImagePull = true, ImagePullBackOff = true, ErrImageNeverPull = true, InvalidImageName = true,
  ImageInspectError = true, RegistryUnavailable = true, SignatureValidationFailed = true,
}

local status, labels, notes = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local facts = { phase = status.phase, policy = obj.spec.restartPolicy }
for _, pair in ipairs({ { "helm.sh/hook", "crd-install" }, { "argocd.argoproj.io/hook", "Skip" } }) do
  if notes[pair[1]] and notes[pair[1]] ~= pair[2] then facts.hook = true end
end
facts.worker = not facts.hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(labels["bridge.role"] or "") > 0 and #(labels["bridge.worker_id"] or "") > 0
for _, c in ipairs(status.conditions or {}) do
  if c.type == "Ready" then facts.ready = c.status == "True" end
end
for field, regular in pairs({ initContainerStatuses = false, containerStatuses = true }) do
  for _, c in ipairs(status[field] or {}) do
    local why = c.state and c.state.waiting and c.state.waiting.reason or ""
    if NO_IMAGE[why] then facts.noImage = true end
    if regular and (why:find("^Err") or why:find("Error$") or why:find("BackOff$")) then facts.stuck = true end
    if regular and c.lastState and c.lastState.terminated then facts.restarted = true end
  end
end

for number, row in ipairs(ROWS) do
  local matches = true
  for fact, wanted in pairs(row[2]) do matches = matches and facts[fact] == wanted end
  if matches then return { status = row[1], message = status.message or ("row " .. number) } end
end
