# yaml-language-server: $schema=../schema.json
claim: >-
  `argohealth verify` names workers without probes, and no other cause.
profile: extended
onlyFor: bridge
steps:
  - install:
      bridge:
        worker: {probes: {enabled: false}}
  - {take: {role: session}, state: ready}
  - {take: {role: proxy}, state: ready}
  - verify: {causes: [no-probes]}
