-- Treats native sidecars as ordinary containers for other Pods, which Argo does not.
-- base: none
local st, an, lb = obj.status or {}, obj.metadata.annotations or {}, obj.metadata.labels or {}
local IMAGE = { ErrImagePull = 1, ImagePullBackOff = 1, ErrImageNeverPull = 1, InvalidImageName = 1,
  ImageInspectError = 1, RegistryUnavailable = 1, SignatureValidationFailed = 1 }
local facts = { phase = st.phase, always = obj.spec.restartPolicy == "Always" }
local hook = (an["helm.sh/hook"] or "crd-install") ~= "crd-install"
if an["argocd.argoproj.io/hook"] then hook = an["argocd.argoproj.io/hook"] ~= "Skip" end
facts.worker = not hook and lb["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and #(lb["bridge.role"] or "") > 0 and #(lb["bridge.worker_id"] or "") > 0
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" then facts.ready = c.status == "True" end
end
for _, field in ipairs({ "initContainerStatuses", "containerStatuses" }) do
  for _, c in ipairs(st[field] or {}) do
    local why = c.state and c.state.waiting and c.state.waiting.reason or ""
    if IMAGE[why] then facts.image = true end
    if field == "containerStatuses" or st.phase == "Running" then
      if why:find("^Err") or why:find("Error$") or why:find("BackOff$") then facts.stuck = true end
      if c.lastState and c.lastState.terminated then facts.died = true end
    end
  end
end
local RULES = {
  { "Degraded", { worker = false, always = true, stuck = true } },
  { "Healthy", { phase = "Succeeded" } },
  { "Degraded", { phase = "Failed" } },
  { "Degraded", { worker = true, image = true } },
  { "Healthy", { worker = true, phase = "Running", ready = true } },
  { "Progressing", { worker = true } },
  { "Progressing", { phase = "Pending" } },
  { "Healthy", { phase = "Running", always = true, ready = true } },
  { "Degraded", { phase = "Running", always = true, died = true } },
  { "Progressing", { phase = "Running" } },
}
for _, rule in ipairs(RULES) do
  local match = true
  for fact, want in pairs(rule[2]) do match = match and (facts[fact] or false) == want end
  if match then return { status = rule[1], message = st.message or "" } end
end
return { status = "Unknown" }
