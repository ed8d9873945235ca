-- Honours ignore-restart-policy on hooks too.
-- base: terse
if (obj.metadata.annotations or {})["argocd.argoproj.io/ignore-restart-policy"] == "true" then obj.spec.restartPolicy = "Always" end
