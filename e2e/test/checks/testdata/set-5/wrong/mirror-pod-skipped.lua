-- Static Pods' mirrors are always Healthy, since a sync cannot repair them.
-- base: docs-idiom
if obj.metadata.annotations ~= nil and obj.metadata.annotations["kubernetes.io/config.mirror"] ~= nil then
  hs = {}
  hs.status = "Healthy"
  hs.message = "Managed by the kubelet"
  return hs
end
