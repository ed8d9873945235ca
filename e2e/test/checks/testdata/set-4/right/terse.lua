-- As few lines as will do.
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local s, l, a = obj.status or E, obj.metadata.labels or E, obj.metadata.annotations or E
local p, A, h = s.phase, obj.spec.restartPolicy == "Always", a["argocd.argoproj.io/hook"]
local w = l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
  and (h == "Skip" or not h and (a["helm.sh/hook"] or "crd-install") == "crd-install")
local function why(t) local r = "," for _, c in ipairs(t or E) do r = r .. (((c.state or E).waiting or E).reason or "") .. "," end return r end
local m, up, died = why(s.containerStatuses), false, false
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do died = died or (c.lastState or E).terminated end
local all, done = m .. why(s.initContainerStatuses), p == "Succeeded" and H or p == "Failed" and D
if w then return { status = done or (all:find("Image") or all:find(",RegistryUnavailable,") or all:find(",SignatureValidationFailed,")) and D or p == "Running" and up and H or P } end
return { status = A and (m:find(",Err") or m:find("Error,") or m:find("BackOff,")) and D or done or p == "Pending" and P
  or p == "Running" and (A and (up and H or died and D) or P) or "Unknown" }
