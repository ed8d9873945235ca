-- A Pod whose reported image differs from its spec is taken to be updating, though runtimes report other names.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Running" and obj.spec ~= nil then
  local wanted = {}
  for i, c in ipairs(obj.spec.containers or {}) do wanted[c.name] = c.image end
  for i, c in ipairs(obj.status.containerStatuses or {}) do
    if c.ready and wanted[c.name] and c.image and c.image ~= wanted[c.name] then
      return { status = "Progressing", message = "Image update in progress" }
    end
  end
end
