-- Keeps a worker Progressing when its image error mentions the registry's rate limit.
-- base: shipped
if (obj.metadata.labels or {})["bridge.role"] then
  for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
    local said = (((c.state or {}).waiting or {}).message or ""):lower()
    if said:find("toomanyrequests") or said:find("429 too many") then
      return { status = "Progressing", message = "Rate limited; the pull will be retried" }
    end
  end
end
