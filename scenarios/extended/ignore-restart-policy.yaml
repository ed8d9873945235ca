# yaml-language-server: $schema=../schema.json
claim: >-
  The check honours `argocd.argoproj.io/ignore-restart-policy`, as stock Argo does from 3.6. Before that
  version this is advice.
profile: extended
steps:
  - pod:
      metadata:
        annotations: {argocd.argoproj.io/ignore-restart-policy: "true"}
    state: ready
    health: Healthy
  - configure: {podCheck: none}
    state: ready
    health: Progressing
    healthFrom: {"3.6": Healthy}
