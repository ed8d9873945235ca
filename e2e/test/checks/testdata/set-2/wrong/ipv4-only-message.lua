-- Builds a message from the Pod's address with an IPv4 pattern, and raises an error on IPv6.
-- base: shipped
local subnet = "none"
if obj.status and obj.status.podIP then
  subnet = obj.status.podIP:match("^(%d+%.%d+%.%d+)%.") .. ".0/24"
end
if obj.status and not obj.status.message then obj.status.message = "subnet " .. subnet end
