-- A Pod that cannot be scheduled for want of a volume is Degraded instead of Progressing.
-- base: defensive
do
  local function hopeless(c)
    return c.type == "PodScheduled" and c.status == "False" and string.find(c.message or "", "[Pp]ersistent[Vv]olume[Cc]laim")
  end
  for _, c in ipairs((obj.status or {}).conditions or {}) do
    if hopeless(c) then return { status = "Degraded", message = c.message } end
  end
end
