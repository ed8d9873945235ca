-- The image rule also takes Pods that always restart, where Argo ignores InvalidImageName.
-- base: none
local st, labels, notes = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local IMAGE = { ErrImagePull = 1, ImagePullBackOff = 1, ErrImageNeverPull = 1, InvalidImageName = 1,
  ImageInspectError = 1, RegistryUnavailable = 1, SignatureValidationFailed = 1 }
local facts = { phase = st.phase, policy = obj.spec.restartPolicy }

for _, h in ipairs({ { "helm.sh/hook", "crd-install" }, { "argocd.argoproj.io/hook", "Skip" } }) do
  if notes[h[1]] then facts.hook = notes[h[1]] ~= h[2] end -- the later key overrules the earlier
end
facts.worker = not facts.hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" then facts.ready = c.status == "True" end
end
for field, main in pairs({ containerStatuses = true, initContainerStatuses = false }) do
  for _, c in ipairs(st[field] or {}) do
    local reason = ((c.state or {}).waiting or {}).reason or ""
    if IMAGE[reason] then facts.image = true end
    if main then
      if IMAGE[reason] then facts.stuck = true end
      for _, pattern in ipairs({ "^Err", "Error$", "BackOff$" }) do
        if reason:find(pattern) then facts.stuck = true end
      end
      if (c.lastState or {}).terminated then facts.died = true end
    end
  end
end

local RULES = {
  { { worker = false, policy = "Always", stuck = true }, "Degraded", "a container cannot start" },
  { { phase = "Succeeded" }, "Healthy", "finished" },
  { { phase = "Failed" }, "Degraded", "failed" },
  { { worker = true, image = true }, "Degraded", "image problem" },
  { { worker = true, phase = "Running", ready = true }, "Healthy", "ready" },
  { { worker = true }, "Progressing", "starting or draining" },
  { { phase = "Running", policy = "Always", ready = true }, "Healthy", "ready" },
  { { phase = "Running", policy = "Always", died = true }, "Degraded", "restarted and not ready" },
  { { phase = "Running" }, "Progressing", "running" },
  { { phase = "Pending" }, "Progressing", "pending" },
  { {}, "Unknown", "no known phase" },
}
for _, rule in ipairs(RULES) do
  local matches = true
  for key, value in pairs(rule[1]) do matches = matches and facts[key] == value end
  if matches then return { status = rule[2], message = rule[3] } end
end
