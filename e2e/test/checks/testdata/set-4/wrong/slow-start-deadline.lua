-- A worker still Pending 20 minutes after creation is called Degraded.
-- base: shipped
if (obj.metadata.labels or {})["bridge.worker_id"] and obj.status.phase == "Pending" and obj.metadata.creationTimestamp then
  local y, mo, d, h, mi, s = obj.metadata.creationTimestamp:match("(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)")
  local born = os.time({ year = tonumber(y), month = tonumber(mo), day = tonumber(d), hour = tonumber(h), min = tonumber(mi), sec = tonumber(s) })
  if os.time() - born > 20 * 60 then return { status = "Degraded", message = "Worker did not start in time" } end
end
