-- Says Progressing for a Ready Pod as soon as it is marked for disruption.
-- base: terse
local is = {}
for _, c in ipairs((obj.status or {}).conditions or {}) do is[c.type] = c.status == "True" end
if is.Ready and is.DisruptionTarget then return { status = "Progressing", message = "about to be evicted" } end
