-- Degrades a worker that lost readiness after it had started, which is just what draining looks like.
-- base: defensive
if (obj.metadata.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and obj.status and obj.status.phase == "Running" then
  local first = (obj.status.containerStatuses or {})[1] or {}
  local since = ((first.state or {}).running or {}).startedAt
  for _, c in ipairs(obj.status.conditions or {}) do
    -- RFC 3339 times sort as strings.
    if since and c.type == "Ready" and c.status == "False" and (c.lastTransitionTime or "") > since then
      return { status = "Degraded", message = "Worker stopped being ready" }
    end
  end
end
