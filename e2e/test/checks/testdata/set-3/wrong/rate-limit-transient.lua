-- A pull that the registry throttled is treated as still starting.
-- base: terse
do
  local transient = { "toomanyrequests", "429 too many requests" }
  for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
    local text = string.lower(((c.state or {}).waiting or {}).message or "")
    for i = 1, #transient do
      if text:find(transient[i], 1, true) then return { status = "Progressing", message = "Registry is throttling" } end
    end
  end
end
