-- A Pod held by a queue's scheduling gate is called Suspended.
-- base: terse
if next(obj.spec.schedulingGates or {}) then return { status = "Suspended", message = "Queued" } end
