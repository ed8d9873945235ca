-- The memory floor knows only Mi and Gi, so any other unit raises an error.
-- base: shipped
if (obj.metadata.labels or {})["bridge.worker_id"] then
  local limit = ((obj.spec.containers[1].resources or {}).limits or {}).memory
  if limit then
    local n, unit = limit:match("^(%d+)(%a*)$")
    local mib = tonumber(n) * ({ Mi = 1, Gi = 1024 })[unit]
    if mib < 16 then obj.status.message = "Memory limit is very low" end
  end
end
