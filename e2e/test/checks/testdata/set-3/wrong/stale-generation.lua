-- The Deployment idiom of waiting for observedGeneration is applied to Pods.
-- base: shipped
do
  local seen, current = (obj.status or {}).observedGeneration, (obj.metadata or {}).generation
  if seen and current and seen < current then return { status = "Progressing", message = "Waiting for the spec to be observed" } end
end
