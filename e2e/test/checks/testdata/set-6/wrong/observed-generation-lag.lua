-- Copies the Deployment idiom of waiting for observedGeneration, which lags after any edit of a Pod's spec.
-- base: docs-idiom
if obj.status ~= nil and obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    return { status = "Progressing", message = "Waiting for the spec to be observed" }
  end
end
