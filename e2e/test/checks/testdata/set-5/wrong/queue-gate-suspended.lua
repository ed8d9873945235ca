-- A Pod held by a queue's admission gate is Suspended instead of Progressing.
-- base: helpers
for _, gate in ipairs(obj.spec.schedulingGates or {}) do
  if gate.name:match("/admission$") then return { status = "Suspended", message = "Queued by " .. gate.name } end
end
