# yaml-language-server: $schema=../schema.json
claim: >-
  A check that uses `string.match` errors on a waiting Pod without open libraries, and works with them.
profile: extended
steps:
  - worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - configure:
      podCheck: none
      set:
        application.resourceTrackingMethod: annotation
        resource.customizations.health.Pod: &check |
          for _, container in ipairs(obj.status.containerStatuses or {}) do
            local waiting = container.state.waiting
            if waiting and string.match(waiting.reason, "^Err") then return { status = "Degraded" } end
          end
          return { status = "Progressing" }
    state: image-error
    health: Unknown
  - configure:
      podCheck: none
      set:
        resource.customizations.health.Pod: *check
        resource.customizations.useOpenLibs.Pod: "true"
    state: image-error
    health: Degraded
