-- A proxy that has started and is no longer Ready is called Healthy so that draining does not block a sync.
-- base: shipped
do
  local role = ((obj.metadata or {}).labels or {})["bridge.role"]
  local first = ((obj.status or {}).containerStatuses or {})[1]
  if role == "proxy" and first and first.started and not first.ready and obj.status.phase == "Running" then
    return { status = "Healthy", message = "Proxy is draining" }
  end
end
