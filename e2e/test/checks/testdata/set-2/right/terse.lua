-- Pod health in few lines. w: worker, k: kept running.
local E = {}
local m, s = obj.metadata or E, obj.status or E
local l, a, p = m.labels or E, m.annotations or E, s.phase
local h, k = a["argocd.argoproj.io/hook"], (obj.spec or E).restartPolicy == "Always"
local w = l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
  and (h == "Skip" or not h and (a["helm.sh/hook"] or "crd-install") == "crd-install")
local function rs(t) local o = " " for _, c in ipairs(t or E) do o = o .. (((c.state or E).waiting or E).reason or "") .. " " end return o end
local r, up, died = rs(s.containerStatuses) .. (w and rs(s.initContainerStatuses) or ""), false, false
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do died = died or (c.lastState or E).terminated end
local bad = w and p ~= "Succeeded" and (r:find("Image") or r:find(" RegistryUnavailable ") or r:find(" SignatureValidationFailed "))
  or not w and k and (r:find(" Err") or r:find("Error ") or r:find("BackOff "))
return { status = (bad or p == "Failed") and "Degraded"
  or (p == "Succeeded" or p == "Running" and up and (w or k)) and "Healthy"
  or p == "Running" and k and not w and died and "Degraded"
  or (w or p == "Running" or p == "Pending") and "Progressing" or "Unknown" }
