-- The Deployment idiom of waiting for observedGeneration is applied to Pods.
-- base: docs-idiom
if obj.status ~= nil and obj.status.observedGeneration ~= nil and obj.metadata.generation ~= nil then
  if obj.status.observedGeneration < obj.metadata.generation then
    return { status = "Progressing", message = "Waiting for the kubelet to see the new spec" }
  end
end
