-- Waits for observedGeneration as for a Deployment, which hides the state of a Pod edited later.
-- base: docs-idiom
if obj.status ~= nil and obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    return { status = "Progressing", message = "Waiting for the spec to be observed" }
  end
end
