# yaml-language-server: $schema=../schema.json
claim: >-
  A Manual upgrade that awaits approval is Degraded with the `subscription-degraded` check.
profile: extended
steps:
  # OLM is not installed: this minimal CRD stands in for it, and the scenario writes the status that OLM would.
  - subject: crd
    create:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: subscriptions.operators.coreos.com}
      spec:
        group: operators.coreos.com
        scope: Namespaced
        names: {kind: Subscription, plural: subscriptions}
        versions:
          - name: v1alpha1
            served: true
            storage: true
            subresources: {status: {}}
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - subject: upgrade
    create: {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {installPlanApproval: Manual}}
  - writeStatus:
      state: UpgradePending
      installedCSV: widget.v1
      currentCSV: widget.v2
      conditions: [{type: InstallPlanPending, status: "True", reason: RequiresApproval}]
    health: Progressing
    healthFrom: {"3.5": Healthy}
  - configure:
      with: [subscription-degraded]
      # Sharing a configuration with ingress-legacy-block saves Argo one reload.
      set:
        resource.customizations: |
          networking.k8s.io/Ingress:
            health.lua: |
              ${lua:ingress}
    health: Degraded
