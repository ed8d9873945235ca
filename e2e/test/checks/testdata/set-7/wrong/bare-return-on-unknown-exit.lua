-- Returns nothing for a container whose state the kubelet lost, hoping that Argo's own check takes over.
-- base: helpers
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  if ((c.state or {}).terminated or {}).reason == "ContainerStatusUnknown" then return nil end
end
