-- Short enough to paste into argocd-cm.
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local s, l, a, rp = obj.status or E, obj.metadata.labels or E, obj.metadata.annotations or E, obj.spec.restartPolicy
local function why(t) local o = "\n" for _, c in ipairs(t or E) do o = o .. (((c.state or E).waiting or E).reason or "") .. "\n" end return o end
local function has(x, ...) for _, p in ipairs({ ... }) do if x:find(p) then return true end end return false end
local h, up, old = a["argocd.argoproj.io/hook"], false, false
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do old = old or (c.lastState or E).terminated ~= nil end
local w = (h == "Skip" or not h and (a["helm.sh/hook"] or "crd-install") == "crd-install")
  and l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
local done, run, main = s.phase == "Succeeded" and H or s.phase == "Failed" and D, s.phase == "Running", why(s.containerStatuses)
if w then
  return { status = done or has(main .. why(s.initContainerStatuses), "Image", "RegistryUnavailable", "SignatureValidationFailed") and D or run and up and H or P }
end
return { status = rp == "Always" and has(main, "\nErr", "Error\n", "BackOff\n") and D or done or s.phase == "Pending" and P
  or run and (rp == "Always" and (up and H or old and D or P) or (rp == "Never" or rp == "OnFailure") and P) or "Unknown" }
