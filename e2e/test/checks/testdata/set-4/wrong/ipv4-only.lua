-- A running Pod without a dotted address is taken to have no network yet.
-- base: defensive
local ip = obj.status.podIP
if obj.status.phase == "Running" and ip and not ip:match("^%d+%.%d+%.%d+%.%d+$") then
  return { status = "Progressing", message = "Waiting for an address" }
end
