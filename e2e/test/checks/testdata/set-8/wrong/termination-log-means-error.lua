-- Any termination message that mentions errors degrades the Pod, even a summary of a good run.
-- base: shipped
for _, c in ipairs((obj.status or {}).containerStatuses or {}) do
  local note = ((c.state or {}).terminated or {}).message
  if note and string.match(string.lower(note), "error") then return { status = "Degraded", message = note } end
end
