-- Short on purpose: it lives inline in a values file.
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local m, s, rp = obj.metadata or E, obj.status or E, (obj.spec or E).restartPolicy
local l, a, p = m.labels or E, m.annotations or E, s.phase
local h = a["argocd.argoproj.io/hook"] or (a["helm.sh/hook"] or "crd-install") == "crd-install" and "Skip"
local w = h == "Skip" and l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
local function why(c) return ((c.state or E).waiting or E).reason or "" end
local function has(t, f) for _, x in ipairs(t or E) do if f(x) then return true end end end
local function img(c) return (" ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName ImageInspectError RegistryUnavailable SignatureValidationFailed "):find(" " .. why(c) .. " ", 1, true) end
local function bad(c) return why(c):find("^Err") or why(c):find("Error$") or why(c):find("BackOff$") end
local cs, fin = s.containerStatuses, p == "Succeeded" and H or p == "Failed" and D
local up = p == "Running" and has(s.conditions, function(c) return c.type == "Ready" and c.status == "True" end) and H
if w then return { status = fin or (has(cs, img) or has(s.initContainerStatuses, img)) and D or up or P } end
if rp == "Always" then return { status = has(cs, bad) and D or fin or up or p == "Running" and (has(cs, function(c) return (c.lastState or E).terminated end) and D or P) or p == "Pending" and P or "Unknown" } end
return { status = fin or (p == "Pending" or p == "Running" and (rp == "Never" or rp == "OnFailure")) and P or "Unknown" }
