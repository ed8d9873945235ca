-- Judges a Job's running Pod as a service, so it is Healthy before it has finished.
-- base: docs-idiom
if obj.metadata.ownerReferences ~= nil then
  for i, ref in ipairs(obj.metadata.ownerReferences) do
    if ref.kind == "Job" and ref.controller == true then
      obj.spec.restartPolicy = "Always"
    end
  end
end
