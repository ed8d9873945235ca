-- A Succeeded Pod is Degraded if a sidecar had to be killed when it ended.
-- base: shipped
if (obj.status or {}).phase == "Succeeded" then
  for _, c in pairs(obj.status.initContainerStatuses or {}) do
    if ((c.state or {}).terminated or {}).exitCode == 137 then
      return { status = "Degraded", message = c.name .. " was killed" }
    end
  end
end
