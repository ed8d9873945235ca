-- A Failed Pod whose exit code is the Windows console-close code is Healthy.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Failed" and obj.status.containerStatuses ~= nil then
  for i, c in ipairs(obj.status.containerStatuses) do
    if c.state ~= nil and c.state.terminated ~= nil and c.state.terminated.exitCode == -1073741510 then
      hs = {}
      hs.status = "Healthy"
      hs.message = "Stopped on request"
      return hs
    end
  end
end
