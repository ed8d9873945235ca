-- Compares the spec image with the reported one, which the runtime may give by another tag.
-- base: helpers
if obj.status.phase == "Running" then
  local wanted = {}
  for _, c in ipairs(obj.spec.containers) do wanted[c.name] = (c.image or ""):match(":([%w._-]+)$") end
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    local tag = (c.image or ""):match(":([%w._-]+)$")
    if c.ready and tag and wanted[c.name] and tag ~= wanted[c.name] then return { status = "Progressing", message = "Old image" } end
  end
end
