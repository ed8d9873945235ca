-- Labels are dropped from Pods that a Job owns, though ownership does not define a worker.
-- base: terse
for _, owner in ipairs((obj.metadata or {}).ownerReferences or {}) do
  if owner.kind == "Job" then obj.metadata.labels = nil end
end
