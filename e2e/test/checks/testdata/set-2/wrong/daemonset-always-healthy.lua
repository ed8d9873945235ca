-- Reports Pending DaemonSet Pods as Healthy to hide the noise of nodes joining.
-- base: defensive
local owner_kinds = {}
for _, owner in ipairs(obj.metadata.ownerReferences or {}) do owner_kinds[owner.kind] = owner.controller end
if owner_kinds.DaemonSet and obj.status and obj.status.phase == "Pending" then
  return { status = "Healthy", message = "Node is joining" }
end
