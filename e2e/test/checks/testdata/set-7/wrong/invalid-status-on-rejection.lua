-- Returns the kubelet's OutOf reason as a status of its own, which Argo does not know.
-- base: shipped
local lacking = string.match((obj.status or {}).reason or "", "^OutOf(.+)")
if lacking then return { status = "Rejected", message = "The node had too little " .. lacking } end
