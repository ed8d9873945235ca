-- Borrows the controller idiom of waiting until observedGeneration catches up, which a Pod's health does not do.
-- base: shipped
local seen, wanted = (obj.status or {}).observedGeneration, obj.metadata.generation
if seen and wanted and seen < wanted then
  return { status = "Progressing", message = "Waiting for the kubelet to see generation " .. wanted }
end
