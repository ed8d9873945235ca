-- Takes a SIGKILL of any init container for failure, even a sidecar stopped after a good run.
-- base: defensive
do
  local killed
  for _, c in ipairs((obj.status or {}).initContainerStatuses or {}) do
    local t = c.state and c.state.terminated
    if t and t.exitCode - 128 == 9 then killed = c.name end
  end
  if killed then return { status = "Degraded", message = killed .. " was killed" } end
end
