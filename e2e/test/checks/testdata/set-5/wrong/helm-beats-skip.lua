-- A Helm hook annotation makes a hook even when Argo's annotation says Skip.
-- base: none
local meta, st, policy = obj.metadata, obj.status or {}, obj.spec.restartPolicy
local labels, ann = meta.labels or {}, meta.annotations or {}
local argo, helm = ann["argocd.argoproj.io/hook"], ann["helm.sh/hook"]
local hook = argo and argo ~= "Skip" or helm and helm ~= "crd-install"
local worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
local ready, stuck, crashed, image = false, false, false, false
local IMAGE = { ErrImagePull = 1, ImagePullBackOff = 1, ErrImageNeverPull = 1, InvalidImageName = 1, ImageInspectError = 1,
  RegistryUnavailable = 1, SignatureValidationFailed = 1 }
local function reason(c) return ((c.state or {}).waiting or {}).reason or "" end
for _, c in ipairs(st.conditions or {}) do if c.type == "Ready" then ready = c.status == "True" end end
for _, c in ipairs(st.initContainerStatuses or {}) do image = image or IMAGE[reason(c)] end
for _, c in ipairs(st.containerStatuses or {}) do
  local r = reason(c)
  image = image or IMAGE[r]
  stuck = stuck or r:find("^Err") or r:find("Error$") or r:find("BackOff$")
  crashed = crashed or (c.lastState or {}).terminated
end
if not worker and policy == "Always" and stuck then return { status = "Degraded" } end
if st.phase == "Succeeded" then return { status = "Healthy" } end
if st.phase == "Failed" or worker and image then return { status = "Degraded" } end
if st.phase == "Running" and ready and (worker or policy == "Always") then return { status = "Healthy" } end
if st.phase == "Running" and not worker and policy == "Always" and crashed then return { status = "Degraded" } end
return { status = (worker or st.phase == "Running" or st.phase == "Pending") and "Progressing" or "Unknown" }
