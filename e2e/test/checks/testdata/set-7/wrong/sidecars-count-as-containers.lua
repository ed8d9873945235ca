-- Folds native sidecars into the main containers, which Argo's check does not do.
-- base: helpers
if obj.status and obj.status.containerStatuses and obj.spec.restartPolicy == "Always" then
  for i, c in ipairs(obj.spec.initContainers or {}) do
    local s = (obj.status.initContainerStatuses or {})[i]
    if s and c.restartPolicy == "Always" then table.insert(obj.status.containerStatuses, s) end
  end
end
