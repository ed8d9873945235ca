-- Treats a hook list that contains Skip as plain Skip.
-- base: shipped
do
  local notes = obj.metadata.annotations
  local hook = notes and notes["argocd.argoproj.io/hook"]
  if hook and ("," .. hook:gsub("%s", "") .. ","):find(",Skip,", 1, true) then notes["argocd.argoproj.io/hook"] = "Skip" end
end
