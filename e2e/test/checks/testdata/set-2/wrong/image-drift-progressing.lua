-- Compares spec and status image names to detect an update, though the runtime may report another tag of the same image.
-- base: rule-table
if obj.status and obj.status.phase == "Running" then
  local wanted = {}
  for _, c in ipairs(obj.spec.containers) do wanted[c.name] = c.image:match(":([%w._-]+)$") end
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local running = (c.image or ""):match(":([%w._-]+)$")
    if c.ready and running and wanted[c.name] and running ~= wanted[c.name] then
      return { status = "Progressing", message = "Updating to " .. wanted[c.name] }
    end
  end
end
