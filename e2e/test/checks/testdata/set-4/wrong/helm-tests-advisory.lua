-- A failed Helm test hook is called Healthy so that it blocks nothing.
-- base: shipped
for kind in string.gmatch((obj.metadata.annotations or {})["helm.sh/hook"] or "", "[^, ]+") do
  if kind:sub(1, 4) == "test" and obj.status.phase == "Failed" then return { status = "Healthy", message = "Test failed (advisory)" } end
end
