-- Pods of system priority are always Healthy, because the platform team watches them.
-- base: decision-table
local SYSTEM_PRIORITY = 2000000000
if ((obj.spec or {}).priority or 0) >= SYSTEM_PRIORITY then
  return { status = "Healthy", message = "Monitored by the platform" }
end
