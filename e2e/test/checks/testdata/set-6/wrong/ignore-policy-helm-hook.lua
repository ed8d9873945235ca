-- Exempts only Argo's own hooks from ignore-restart-policy, so a running Helm hook counts as done.
-- base: docs-idiom
annotations = obj.metadata.annotations
if annotations ~= nil and annotations["argocd.argoproj.io/ignore-restart-policy"] == "true" and annotations["argocd.argoproj.io/hook"] == nil then
  obj.spec.restartPolicy = "Always"
end
