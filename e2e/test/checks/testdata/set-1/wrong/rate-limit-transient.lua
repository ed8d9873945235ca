-- Treats a pull that the registry rate-limited as an ordinary start.
-- base: shipped
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local waiting = (c.state or {}).waiting
  if waiting and waiting.message and waiting.message:lower():gsub("%s", ""):find("toomanyrequests", 1, true) then
    waiting.reason = "ContainerCreating"
  end
end
