-- One expression for each kind of Pod.
local E = {}
local l, a, s = obj.metadata.labels or E, obj.metadata.annotations or E, obj.status or E
local H, P, D, p = "Healthy", "Progressing", "Degraded", s.phase
local function why(t) local r = " " for _, c in ipairs(t or E) do r = r .. (((c.state or E).waiting or E).reason or "") .. " " end return r end
local rdy, old = false, false
for _, c in ipairs(s.conditions or E) do rdy = rdy or c.type == "Ready" and c.status == "True" end
for _, c in ipairs(s.containerStatuses or E) do old = old or (c.lastState or E).terminated ~= nil end
local h, r, al = a["argocd.argoproj.io/hook"], why(s.containerStatuses), obj.spec.restartPolicy == "Always"
if l["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (l["bridge.role"] or "") ~= "" and (l["bridge.worker_id"] or "") ~= ""
  and (h == "Skip" or not h and (a["helm.sh/hook"] or "crd-install") == "crd-install") then
  r = r .. why(s.initContainerStatuses)
  return { status = p == "Succeeded" and H
    or (p == "Failed" or r:find("Image") or r:find(" RegistryUnavailable ") or r:find(" SignatureValidationFailed ")) and D
    or p == "Running" and rdy and H or P }
end
return { status = (p == "Failed" or al and (r:find(" Err") or r:find("Error ") or r:find("BackOff "))) and D
  or p == "Succeeded" and H or p == "Pending" and P or p ~= "Running" and "Unknown" or al and (rdy and H or old and D) or P }
