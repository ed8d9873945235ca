-- Gives up on a worker that is still Pending half an hour after it was created.
-- base: shipped
if (obj.metadata.labels or {})["app.kubernetes.io/managed-by"] == "bridge-orchestrator" and (obj.status or {}).phase == "Pending" then
  local y, mo, d, h, mi, s = (obj.metadata.creationTimestamp or ""):match("^(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)Z$")
  if y then
    local born = os.time({ year = tonumber(y), month = tonumber(mo), day = tonumber(d), hour = tonumber(h), min = tonumber(mi), sec = tonumber(s) })
    if os.time() - born > 30 * 60 then return { status = "Degraded", message = "Worker did not start in 30 minutes" } end
  end
end
