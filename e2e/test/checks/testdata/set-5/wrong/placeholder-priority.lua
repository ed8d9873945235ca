-- Unscheduled Pods of negative priority are taken for capacity placeholders and called Healthy.
-- base: helpers
if (obj.spec.priority or 0) < 0 and not obj.spec.nodeName then
  return { status = "Healthy", message = "Placeholder waiting for spare capacity" }
end
