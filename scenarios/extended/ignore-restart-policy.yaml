# yaml-language-server: $schema=../schema.json
claim: >-
  The shipped check honours `argocd.argoproj.io/ignore-restart-policy` on every Argo version; stock Argo
  does from 3.6.
profile: extended
steps:
  - pod:
      metadata:
        annotations: {argocd.argoproj.io/ignore-restart-policy: "true"}
  - configure: {podCheck: shipped}
    state: ready
    health: Healthy
  - configure: {podCheck: none}
    state: ready
    health: Progressing
    healthFrom: {"3.6": Healthy}
