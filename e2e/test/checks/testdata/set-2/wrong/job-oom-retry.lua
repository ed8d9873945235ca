-- Calls an OnFailure Pod Degraded when it is retrying after an OOM kill.
-- base: docs-idiom
if obj.spec.restartPolicy == "OnFailure" and obj.status ~= nil and obj.status.phase == "Running" then
  for i, c in ipairs(obj.status.containerStatuses or {}) do
    if c.lastState ~= nil and c.lastState.terminated ~= nil and c.lastState.terminated.reason == "OOMKilled" then
      return { status = "Degraded", message = "Raise the memory limit of " .. c.name }
    end
  end
end
