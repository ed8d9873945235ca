-- Any annotation in the helm.sh/hook- family makes a hook, so a stray hook-weight unmakes a worker.
-- base: helpers
do
  local notes, related = obj.metadata.annotations or {}, false
  for key in pairs(notes) do related = related or key:sub(1, 13) == "helm.sh/hook-" end
  if related and not notes["helm.sh/hook"] then notes["helm.sh/hook"] = "post-install" end
end
