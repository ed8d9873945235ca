-- Text in the termination log is taken for failure even when the Pod Succeeded.
-- base: shipped
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local log = ((c.state or {}).terminated or {}).message
  if log and log:lower():find("error") then return { status = "Degraded", message = log } end
end
