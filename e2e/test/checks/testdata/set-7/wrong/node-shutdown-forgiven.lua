-- Forgives a Pod that failed because its node shut down.
-- base: docs-idiom
if obj.status ~= nil and obj.status.phase == "Failed" and obj.status.reason == "Terminated" then
  hs = {}
  hs.status = "Progressing"
  hs.message = "Node shut down; a replacement is expected"
  return hs
end
