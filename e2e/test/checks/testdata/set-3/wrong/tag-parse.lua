-- The image tag is parsed for the message, which is an error for an image without a tag.
-- base: shipped
local runningVersion
if ((obj.metadata or {}).labels or {})["bridge.role"] and ((obj.spec or {}).containers or {})[1] then
  runningVersion = "bridge " .. string.match(obj.spec.containers[1].image, ":([^:/]+)$")
  if obj.status and obj.status.phase == "Running" then obj.status.message = runningVersion end
end
