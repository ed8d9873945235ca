# yaml-language-server: $schema=../schema.json
claim: >-
  `argohealth verify` names each mistake in `argocd-cm`, and no other cause: no override, a key that never
  matches, a check that needs open libraries, label tracking, and an entry that breaks all overrides.
profile: extended
onlyFor: bridge
steps:
  - install: {bridge: {}}
  - {take: {role: session}, state: ready}
  - {take: {role: proxy}, state: ready}
  - configure: {podCheck: none}
    verify: {causes: [no-override]}
  - configure:
      podCheck: none
      set:
        resource.customizations.health.core_Pod: return { status = "Healthy" }
    verify: {causes: [dead-key]}
  - configure:
      podCheck: none
      set:
        resource.customizations.health.Pod: |
          -- A right check but for this line, which fails without open libraries.
          string.match("reason", "^Err")
          ${lua:pod}
    verify: {causes: [needs-open-libs]}
  - configure:
      set: {application.resourceTrackingMethod: label}
    verify: {causes: [label-tracking]}
  - configure:
      set: {resource.customizations.useOpenLibs.example.com_Widget: "yes"}
    verify: {causes: [broken-entry]}
