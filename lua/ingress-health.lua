-- For clusters whose load balancer never writes an address into an Ingress's status.
-- Argo CD's built-in check waits for that address, and so stays Progressing for ever.
local addresses = ((obj.status or {}).loadBalancer or {}).ingress or {}
if #addresses > 0 then return { status = "Healthy" } end
return { status = "Healthy", message = "No load balancer address is expected on this cluster" }
