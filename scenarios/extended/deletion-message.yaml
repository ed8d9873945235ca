# yaml-language-server: $schema=../schema.json
claim: >-
  A resource that is being deleted is Progressing, whatever its script says. From Argo CD 3.6 a script that sets
  `deletionMessage` decides the status, and one that fails makes it Unknown, as `argohealth diff` assumes.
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
  - subject: silent
    create: {apiVersion: v1, kind: ServiceAccount, metadata: {finalizers: [example.com/hold]}}
    health: Healthy
  - {do: delete, state: deleting, health: Progressing, message: Pending deletion}
  - {patch: {metadata: {finalizers: null}}, state: gone}
  - subject: speaking
    create: {apiVersion: v1, kind: ServiceAccount, metadata: {finalizers: [example.com/hold], labels: {ending: speak}}}
  - {do: delete, state: deleting, health: Progressing, healthFrom: {"3.6": Degraded}}
  - {patch: {metadata: {finalizers: null}}, state: gone}
  - subject: failing
    create: {apiVersion: v1, kind: ServiceAccount, metadata: {finalizers: [example.com/hold], labels: {ending: fail}}}
  - {do: delete, state: deleting, health: Progressing, healthFrom: {"3.6": Unknown}}
  - {patch: {metadata: {finalizers: null}}, state: gone}
