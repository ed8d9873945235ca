-- The controller idiom of waiting for observedGeneration is applied to Pods and hides a final phase.
-- base: docs-idiom
if obj.status ~= nil and obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    hs = { status = "Progressing", message = "Waiting for the spec to be observed" }
    return hs
  end
end
