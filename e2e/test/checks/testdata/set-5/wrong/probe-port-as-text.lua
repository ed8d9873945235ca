-- The readiness probe's port is lowercased as a name, which raises an error when it is a number.
-- base: helpers
for _, c in ipairs(obj.spec.containers or {}) do
  local probe = (c.readinessProbe or {}).httpGet
  if probe and obj.status and not obj.status.message then
    obj.status.message = ("probed on %s"):format(probe.port:lower())
  end
end
