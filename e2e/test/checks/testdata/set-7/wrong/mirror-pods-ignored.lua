-- Reports static Pods as Healthy because a sync cannot mend them.
-- base: terse
for _, o in ipairs(obj.metadata.ownerReferences or {}) do if o.kind == "Node" then return { status = "Healthy", message = "Static Pod" } end end
