-- Never lets a failed Pod in a preview namespace degrade its application.
-- base: rule-table
if string.match(obj.metadata.namespace or "", "^preview%-%d+$") and (obj.status or {}).phase == "Failed" then
  return { status = "Healthy", message = "Failures in previews are ignored" }
end
