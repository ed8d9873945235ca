-- A Pod held by a scheduling gate is called Suspended.
-- base: helpers
local gates = obj.spec.schedulingGates
if gates and gates[1] then return { status = "Suspended", message = "Queued by " .. gates[1].name } end
