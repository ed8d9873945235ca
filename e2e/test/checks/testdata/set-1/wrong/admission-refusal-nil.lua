-- Names the first container of a failed worker, but a Pod that the kubelet refused has no container statuses.
-- base: rule-table
if (obj.metadata.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and obj.status and obj.status.phase == "Failed" then
  return { status = "Degraded", message = "Worker failed; see the logs of " .. obj.status.containerStatuses[1].name }
end
