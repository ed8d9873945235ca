-- Takes any annotation that begins like a hook's for a hook, such as a leftover delete policy.
-- base: rules
do
  local notes, hinted = obj.metadata.annotations or {}, false
  for key in pairs(notes) do hinted = hinted or key:find("^helm%.sh/hook%-") ~= nil end
  if hinted and not notes["helm.sh/hook"] then notes["helm.sh/hook"] = "pre-install" end
end
