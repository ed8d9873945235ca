-- Copies the observedGeneration guard from a Deployment check, so a Ready Pod is Progressing after a spec edit.
-- base: docs-idiom
if obj.status ~= nil and obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    hs = { status = "Progressing", message = "Waiting for the spec to be observed" }
    return hs
  end
end
