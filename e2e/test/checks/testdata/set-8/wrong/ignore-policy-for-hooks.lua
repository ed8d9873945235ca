-- The ignore-restart-policy annotation is honoured for Helm hooks, since only Argo's hook annotation is excluded.
-- base: accessors
do
  local notes = obj.metadata.annotations or {}
  if notes["argocd.argoproj.io/ignore-restart-policy"] == "true" and not notes["argocd.argoproj.io/hook"] then
    obj.spec.restartPolicy = "Always"
  end
end
