-- Mirror Pods of static Pods are always Healthy.
-- base: table
local owner = (obj.metadata.ownerReferences or {})[1]
if owner and owner.kind == "Node" then return { status = "Healthy", message = "Managed by the kubelet" } end
