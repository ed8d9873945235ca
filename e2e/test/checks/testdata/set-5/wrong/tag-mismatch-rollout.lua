-- A status image tag unlike the spec's is read as a rollout, though the runtime may report any tag of the image.
-- base: shipped
local function tag(image) return not (image or ""):find("sha256:") and (image or ""):match(":([%w._-]+)$") end
local wantedTag = {}
for _, c in ipairs(obj.spec.containers or {}) do wantedTag[c.name] = tag(c.image) end
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  if c.ready and wantedTag[c.name] and tag(c.image) and tag(c.image) ~= wantedTag[c.name] then
    return { status = "Progressing", message = "Updating " .. c.name }
  end
end
