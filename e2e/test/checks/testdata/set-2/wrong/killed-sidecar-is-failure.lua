-- Takes exit code 137 in any container for an OOM kill, including a sidecar stopped after a good run.
-- base: rule-table
for _, key in ipairs({ "containerStatuses", "initContainerStatuses" }) do
  for _, c in ipairs((obj.status or {})[key] or {}) do
    if (obj.metadata.labels or {})["bridge.worker_id"] and ((c.state or {}).terminated or {}).exitCode == 137 then
      return { status = "Degraded", message = c.name .. " ran out of memory" }
    end
  end
end
