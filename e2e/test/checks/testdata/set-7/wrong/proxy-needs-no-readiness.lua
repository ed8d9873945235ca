-- Calls a proxy with a host port Healthy as soon as it runs, so its drain is missed.
-- base: shipped
do
  local port = (obj.spec.containers[1].ports or {})[1] or {}
  local first = ((obj.status or {}).containerStatuses or {})[1] or {}
  if (obj.metadata.labels or {})["bridge.role"] == "proxy" and port.hostPort and (first.state or {}).running then
    return { status = "Healthy", message = "Listening on the node's port " .. port.hostPort }
  end
end
