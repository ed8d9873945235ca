-- Takes the mere presence of ignore-restart-policy for true, even when it says false.
-- base: shipped
do
  local key, notes = "argocd.argoproj.io/ignore-restart-policy", obj.metadata.annotations
  if notes and notes[key] then notes[key] = "true" end
end
