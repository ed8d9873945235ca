-- A pull error that mentions the registry rate limit is only Progressing.
-- base: shipped
local function throttled(c)
  local message = ((c.state or {}).waiting or {}).message or ""
  return message:find("toomanyrequests", 1, true) or message:find("429 Too Many", 1, true)
end
for _, c in ipairs(obj.status.containerStatuses or {}) do
  if throttled(c) then return { status = "Progressing", message = "Registry is throttling" } end
end
