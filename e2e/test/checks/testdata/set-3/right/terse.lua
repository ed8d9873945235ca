-- Pod health: Bridge workers, else as built in.
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local m, s, rp = obj.metadata or E, obj.status or E, (obj.spec or E).restartPolicy
local l, a, p = m.labels or E, m.annotations or E, s.phase
local function why(t) local o = "|" for _, c in ipairs(t or E) do o = o .. (((c.state or E).waiting or E).reason or "") .. "|" end return o end
local function has(x, ...) for _, q in ipairs({ ... }) do if x:find(q) then return true end end return false end
local up, died, w = false, false, why(s.containerStatuses)
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do died = died or (c.lastState or E).terminated end
local k = a["argocd.argoproj.io/hook"] or (a["helm.sh/hook"] or "crd-install") == "crd-install" and "Skip"
local fin = p == "Succeeded" and H or p == "Failed" and D
if k == "Skip" and l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= "" then
  return { status = fin or has(w .. why(s.initContainerStatuses), "Image", "|RegistryUnavailable|", "|SignatureValidationFailed|") and D or p == "Running" and up and H or P }
end
return { status = rp == "Always" and has(w, "|Err", "Error|", "BackOff|") and D or fin or p == "Pending" and P
  or p == "Running" and (rp == "Always" and (up and H or died and D or P) or (rp == "Never" or rp == "OnFailure") and P) or "Unknown" }
