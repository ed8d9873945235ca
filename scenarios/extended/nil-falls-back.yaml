# yaml-language-server: $schema=../schema.json
claim: >-
  A script that returns nil gives no health. From Argo CD 3.6 it leaves the answer to the built-in check, as
  `argohealth diff` assumes.
profile: extended
steps:
  # nil-falls-back and deletion-message name the same configuration, so that they share one reload.
  - configure:
      set:
        resource.customizations.health.Service: return nil
        resource.customizations.health.ServiceAccount: |
          local ending = obj.metadata.deletionTimestamp and obj.metadata.labels and obj.metadata.labels.ending
          if ending == "fail" then error("cannot tell") end
          if ending == "speak" then return { status = "Degraded", deletionMessage = "Stuck" } end
          return { status = "Healthy" }
  - subject: service
    create: {apiVersion: v1, kind: Service, spec: {clusterIP: None}}
    health: None
    healthFrom: {"3.6": Healthy}
