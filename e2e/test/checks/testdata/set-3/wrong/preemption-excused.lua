-- A Pod that failed through preemption is called Progressing, since it will be replaced.
-- base: shipped
for _, c in ipairs((obj.status or {}).conditions or {}) do
  if c.type == "DisruptionTarget" and c.reason == "PreemptionByScheduler" and obj.status.phase == "Failed" then
    return { status = "Progressing", message = "Preempted, awaiting a replacement" }
  end
end
