-- Any annotation that starts with Argo's hook key, such as hook-delete-policy, makes the Pod a hook.
-- base: shipped
do
  local notes, marked = (obj.metadata or {}).annotations or {}, false
  for key in pairs(notes) do marked = marked or key:match("^argocd%.argoproj%.io/hook") ~= nil end
  if marked and notes["argocd.argoproj.io/hook"] == nil then notes["argocd.argoproj.io/hook"] = "Sync" end
end
