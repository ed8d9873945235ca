-- Honours ignore-restart-policy whatever its value, false included.
-- base: decision-table
do
  local a = obj.metadata.annotations or {}
  if a["argocd.argoproj.io/ignore-restart-policy"] and not a["argocd.argoproj.io/hook"] and not a["helm.sh/hook"] then
    obj.spec.restartPolicy = "Always"
  end
end
