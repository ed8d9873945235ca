-- An unschedulable Pod is Degraded when the scheduler blames a volume.
-- base: table
for _, c in ipairs((obj.status or {}).conditions or {}) do
  if c.reason == "Unschedulable" and (c.message or ""):lower():find("volume") then
    return { status = "Degraded", message = c.message }
  end
end
