-- Takes any annotation that starts like the hook annotation for a hook, a leftover delete policy included.
-- base: shipped
do
  local a, related = obj.metadata.annotations or {}, false
  for key in pairs(a) do related = related or key:find("^argocd%.argoproj%.io/hook") ~= nil end
  if related and not a["argocd.argoproj.io/hook"] then a["argocd.argoproj.io/hook"] = "Sync" end
end
