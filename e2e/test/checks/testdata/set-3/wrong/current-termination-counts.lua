-- A container that is terminated now counts as one that terminated before.
-- base: none
local st, labels, ann = obj.status or {}, obj.metadata.labels or {}, obj.metadata.annotations or {}
local argo, helm = ann["argocd.argoproj.io/hook"], ann["helm.sh/hook"]
local hook = (argo and argo ~= "Skip") or (not argo and helm and helm ~= "crd-install")
local worker = not hook and labels["app.kubernetes.io/managed-by"] == "bridge-orchestrator"
  and (labels["bridge.role"] or "") ~= "" and (labels["bridge.worker_id"] or "") ~= ""
local always = obj.spec.restartPolicy == "Always"
local ready, stuck, image, died = false, false, false, false
for _, c in ipairs(st.conditions or {}) do
  if c.type == "Ready" and c.status == "True" then ready = true end
end
local function reason(c) return c.state and c.state.waiting and c.state.waiting.reason or "" end
local function imageError(r) return r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed" end
for _, c in ipairs(st.initContainerStatuses or {}) do image = image or imageError(reason(c)) end
for _, c in ipairs(st.containerStatuses or {}) do
  local r = reason(c)
  image = image or imageError(r)
  stuck = stuck or r:find("^Err") or r:find("Error$") or r:find("BackOff$")
  died = died or (c.lastState or {}).terminated or (c.state or {}).terminated
end
if not worker and always and stuck then return { status = "Degraded" } end
if st.phase == "Succeeded" then return { status = "Healthy" } end
if st.phase == "Failed" or (worker and image) then return { status = "Degraded" } end
if st.phase == "Pending" then return { status = "Progressing" } end
if st.phase ~= "Running" then return { status = "Unknown" } end
if ready and (worker or always) then return { status = "Healthy" } end
if died and always and not worker then return { status = "Degraded" } end
return { status = "Progressing" }
