-- Keeps a rate-limited image pull at Progressing.
-- base: rules
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local said = string.lower(((c.state or {}).waiting or {}).message or "")
  for word in string.gmatch("toomanyrequests,pull qps exceeded", "[^,]+") do
    if said:find(word, 1, true) then return { status = "Progressing", message = "Registry is throttling" } end
  end
end
