-- An image pull refused by a registry's rate limit is thought transient, so Progressing.
-- base: rule-table
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local text = string.lower(((c.state or {}).waiting or {}).message or "")
  if text:find("toomanyrequests") or text:find("429 too many") then
    return { status = "Progressing", message = "Registry is throttling pulls" }
  end
end
