-- The subnet for the message is cut from the Pod IP as if it were IPv4, which raises an error on IPv6.
-- base: terse
if obj.status and obj.status.podIP and not obj.status.message then
  obj.status.message = "subnet " .. obj.status.podIP:match("^(%d+%.%d+%.%d+)%.") .. ".0/24"
end
