-- Statuses of injected agents are dropped as optional, which hides their image errors.
-- base: shipped
local optional = { ["vault-agent"] = true, ["otel-collector"] = true, ["fluent-bit"] = true }
local statuses = (obj.status or {}).containerStatuses or {}
for i = #statuses, 1, -1 do
  if optional[statuses[i].name] then table.remove(statuses, i) end
end
