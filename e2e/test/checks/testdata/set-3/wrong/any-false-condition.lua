-- Every false condition on a running Pod holds it at Progressing, even one that is no readiness gate.
-- base: defensive
if (obj.status or {}).phase == "Running" then
  local open, ready = {}, false
  for _, c in ipairs(obj.status.conditions or {}) do
    if c.status == "False" then open[#open + 1] = c.type elseif c.type == "Ready" then ready = c.status == "True" end
  end
  if ready and #open > 0 then return { status = "Progressing", message = "Waiting for " .. table.concat(open, ", ") } end
end
