-- Reports a Pod that a scheduling gate holds back as Suspended.
-- base: terse
if next(obj.spec.schedulingGates or {}) then return { status = "Suspended", message = "Queued" } end
