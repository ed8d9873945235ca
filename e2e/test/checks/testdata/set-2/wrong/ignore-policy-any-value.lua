-- Honours ignore-restart-policy whenever it is present, even when it says false.
-- base: pod-class
do
  local a = obj.metadata.annotations or {}
  if a["argocd.argoproj.io/ignore-restart-policy"] and not a["argocd.argoproj.io/hook"] and not a["helm.sh/hook"] then
    obj.spec.restartPolicy = "Always"
  end
end
