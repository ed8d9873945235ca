# yaml-language-server: $schema=../schema.json
claim: >-
  `argohealth verify` exits 0 on a right installation, with and without the resource tree, under a
  get-and-list-only service account.
profile: extended
onlyFor: bridge
steps:
  - install: {bridge: {}}
  - take: {role: session}
    state: ready
    health: Healthy
  - take: {role: proxy}
    state: ready
    health: Healthy
  - verify: {causes: []}
  - verify: {causes: [], tree: true}
