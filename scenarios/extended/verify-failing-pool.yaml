# yaml-language-server: $schema=../schema.json
claim: >-
  `argohealth verify` fails a Healthy Application whose pool has no ready worker.
profile: extended
onlyFor: bridge
steps:
  - install:
      bridge:
        worker: {replicas: {session: 0, proxy: 0}}
    application: {health: Healthy}
  - verify: {causes: [empty-pool]}
