-- The restart flag is overwritten by each container, so only the last one counts.
-- base: none
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local s, l, a = obj.status or E, obj.metadata.labels or E, obj.metadata.annotations or E
local h, p, up, bad, img, died = a["argocd.argoproj.io/hook"], s.phase, false, false, false, false
local w = (h == "Skip" or not h and (a["helm.sh/hook"] or "crd-install") == "crd-install") and l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
local A = not w and obj.spec.restartPolicy == "Always"
local function R(c) local r = ((c.state or E).waiting or E).reason or ""; img = img or r:find("Image") or r == "RegistryUnavailable" or r == "SignatureValidationFailed"; return r end
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.initContainerStatuses or E) do R(c) end
for _, c in ipairs(s.containerStatuses or E) do local r = R(c); bad = bad or r:find("^Err") or r:find("Error$") or r:find("BackOff$"); died = (c.lastState or E).terminated end
return { status = (A and bad or p == "Failed") and D or p == "Succeeded" and H or w and img and D or p == "Running" and ((w or A) and up and H or A and died and D or P) or (w or p == "Pending") and P or "Unknown" }
