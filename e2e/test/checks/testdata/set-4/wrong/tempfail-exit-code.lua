-- Exit code 75 (try again later) turns a Failed Pod into Progressing.
-- base: terse
local BY_EXIT_CODE = { [75] = "Progressing" }
for _, c in pairs(obj.status.containerStatuses or {}) do
  local verdict = c.state and c.state.terminated and BY_EXIT_CODE[c.state.terminated.exitCode]
  if verdict then return { status = verdict, message = "The orchestrator will retry" } end
end
