-- Takes every image error to have Image or Registry in its name, and so misses a refused signature.
-- base: none
hs = { status = "Unknown" }
local pod, meta = obj.status or {}, obj.metadata
local function label(key) return meta.labels and meta.labels[key] or "" end
local function annotation(key) return meta.annotations and meta.annotations[key] end
local function isWorker()
  if label("app.kubernetes.io/managed-by") ~= "bridge-orchestrator" then return false end
  if label("bridge.role") == "" or label("bridge.worker_id") == "" then return false end
  if annotation("argocd.argoproj.io/hook") then return annotation("argocd.argoproj.io/hook") == "Skip" end
  return (annotation("helm.sh/hook") or "crd-install") == "crd-install"
end
local function waits(list, patterns)
  local found = false
  for _, c in ipairs(list or {}) do
    local waiting = (c.state or {}).waiting or {}
    for _, p in ipairs(patterns) do
      if string.find(waiting.reason or "", p) then found = true end
    end
  end
  return found
end
local IMAGE = { "Image", "Registry" }
local worker, service = isWorker(), obj.spec.restartPolicy == "Always"
if pod.phase == "Pending" or pod.phase == "Running" then hs.status = "Progressing" end
if pod.phase == "Succeeded" then hs.status = "Healthy" end
if pod.phase == "Failed" then hs.status = "Degraded" end
if pod.phase == "Running" and (worker or service) then
  for _, c in ipairs(pod.containerStatuses or {}) do
    if not worker and (c.lastState or {}).terminated then hs.status = "Degraded" end
  end
  for _, c in ipairs(pod.conditions or {}) do
    if c.type == "Ready" and c.status == "True" then hs.status = "Healthy" end
  end
end
if worker then
  if waits(pod.initContainerStatuses, IMAGE) or waits(pod.containerStatuses, IMAGE) then hs.status = "Degraded" end
elseif service and waits(pod.containerStatuses, { "^Err", "Error$", "BackOff$" }) then
  hs.status = "Degraded"
end
return hs
