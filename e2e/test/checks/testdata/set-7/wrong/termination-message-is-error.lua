-- Takes any termination message for an error, even that of a clean exit.
-- base: defensive
do
  local ok, note = pcall(function() return obj.status.containerStatuses[1].state.terminated.message end)
  if ok and note and note ~= "" then return { status = "Degraded", message = note } end
end
