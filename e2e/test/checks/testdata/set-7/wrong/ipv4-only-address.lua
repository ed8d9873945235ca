-- Waits for a dotted Pod address, which a Pod in an IPv6 cluster never has.
-- base: shipped
do
  local s = obj.status or {}
  if s.phase == "Running" and s.podIP and not s.podIP:match("^%d+%.%d+%.%d+%.%d+$") then
    return { status = "Progressing", message = "No usable address yet" }
  end
end
