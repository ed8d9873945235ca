-- Borrows the observedGeneration guard of other kinds, which holds back a Pod whose kubelet lags.
-- base: docs
if obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    return { status = "Progressing", message = "Waiting for the spec to be observed" }
  end
end
