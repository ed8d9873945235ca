-- Shows a Pod held by a scheduling gate as Suspended.
-- base: helpers
local gate = (obj.spec.schedulingGates or {})[1]
if gate then return { status = "Suspended", message = "Queued by " .. gate.name } end
