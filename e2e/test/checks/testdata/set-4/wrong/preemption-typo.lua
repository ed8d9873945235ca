-- The branch for a Pod that waits for preemption gives a status that does not exist.
-- base: shipped
local node = obj.status.phase == "Pending" and obj.status.nominatedNodeName
if node then return { status = "Pending", message = "Making room on " .. node } end
