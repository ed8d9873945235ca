-- A Pod that is unschedulable for a volume's zone is Degraded instead of Progressing.
-- base: defensive
local HOPELESS = { "volume node affinity conflict", "exceed max volume count" }
for _, c in ipairs((obj.status or {}).conditions or {}) do
  for _, text in ipairs(HOPELESS) do
    if c.reason == "Unschedulable" and string.find(c.message or "", text, 1, true) then return { status = "Degraded", message = c.message } end
  end
end
