-- Bridge workers by readiness; all else as Argo does it.
local E, H, P, D = {}, "Healthy", "Progressing", "Degraded"
local s, l, a, rp = obj.status or E, obj.metadata.labels or E, obj.metadata.annotations or E, (obj.spec or E).restartPolicy
local function why(cs) local t = " " for _, c in ipairs(cs or E) do t = t .. (((c.state or E).waiting or E).reason or "") .. " " end return t end
local w, up, died, img = why(s.containerStatuses), false, false, false
for _, c in ipairs(s.conditions or E) do up = up or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do died = died or (c.lastState or E).terminated ~= nil end
for r in ("ErrImagePull ImagePullBackOff ErrImageNeverPull InvalidImageName ImageInspectError RegistryUnavailable SignatureValidationFailed"):gmatch("%a+") do
  img = img or (w .. why(s.initContainerStatuses)):find(" " .. r .. " ", 1, true) ~= nil
end
local k, done = a["argocd.argoproj.io/hook"], ({ Succeeded = H, Failed = D })[s.phase or ""]
if l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
  and (k == "Skip" or not k and (a["helm.sh/hook"] or "crd-install") == "crd-install") then
  return { status = done or img and D or s.phase == "Running" and up and H or P }
end
return { status = rp == "Always" and (w:find(" Err") or w:find("Error ") or w:find("BackOff ")) and D or done or s.phase == "Pending" and P
  or s.phase == "Running" and (rp == "Always" and (up and H or died and D or P) or (rp == "Never" or rp == "OnFailure") and P) or "Unknown" }
