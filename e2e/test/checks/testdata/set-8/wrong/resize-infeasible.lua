-- A resize that the node cannot fit is reported as Degraded, although the Pod goes on serving.
-- base: shipped
for _, c in ipairs((obj.status or {}).conditions or {}) do
  if c.type == "PodResizePending" and c.reason == "Infeasible" then return { status = "Degraded", message = c.message } end
end
