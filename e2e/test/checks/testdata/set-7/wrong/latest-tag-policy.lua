-- Calls a worker Degraded when its image has the tag latest.
-- base: docs-idiom
if obj.metadata.labels ~= nil and obj.metadata.labels["bridge.role"] ~= nil then
  for i, container in ipairs(obj.spec.containers) do
    if string.sub(container.image, -7) == ":latest" then
      return { status = "Degraded", message = "Pin the image of " .. container.name }
    end
  end
end
