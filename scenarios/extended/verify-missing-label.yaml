# yaml-language-server: $schema=../schema.json
claim: >-
  `argohealth verify` names a missing worker label, and no other cause.
profile: extended
onlyFor: bridge
steps:
  - install: {bridge: {}}
  - {take: {role: session}, state: ready}
  - {take: {role: proxy}, state: ready}
  - patch:
      metadata:
        labels: {bridge.worker_id: null}
    verify: {causes: [missing-worker-label]}
