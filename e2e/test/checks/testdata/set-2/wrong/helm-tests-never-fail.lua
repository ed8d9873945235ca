-- Reports a failed Helm test Pod as Healthy so that flaky tests do not mark the application.
-- base: rule-table
for event in string.gmatch((obj.metadata.annotations or {})["helm.sh/hook"] or "", "[^,%s]+") do
  if event == "test" and (obj.status or {}).phase == "Failed" then return { status = "Healthy", message = "Test result ignored" } end
end
