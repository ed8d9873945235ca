-- Running mirror Pods are always called Healthy because Argo cannot change them.
-- base: shipped
if (obj.metadata.annotations or {})["kubernetes.io/config.mirror"] and (obj.status or {}).phase == "Running" then
  return { status = "Healthy", message = "Static Pod" }
end
