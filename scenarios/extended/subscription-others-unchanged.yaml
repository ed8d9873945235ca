# yaml-language-server: $schema=../schema.json
claim: >-
  With the opt-in check, a failed Subscription stays Degraded, a first install Progressing and a current one
  Healthy, as with Argo's bundled check.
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
  - subject: failed
    create: {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {installPlanApproval: Manual}}
  - writeStatus:
      state: UpgradePending
      installedCSV: widget.v1
      conditions: [{type: InstallPlanFailed, status: "True", reason: InstallComponentFailed}]
    health: Degraded
  - subject: first-install
    create: {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {installPlanApproval: Manual}}
  - writeStatus:
      state: UpgradePending
      currentCSV: widget.v1
      conditions: [{type: InstallPlanPending, status: "True", reason: RequiresApproval}]
    health: Progressing
  - subject: current
    create: {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {installPlanApproval: Manual}}
  - writeStatus:
      state: AtLatestKnown
      installedCSV: widget.v1
      currentCSV: widget.v1
      conditions: [{type: CatalogSourcesUnhealthy, status: "False", reason: AllCatalogSourcesHealthy}]
    health: Healthy
  - configure: {with: [ingress, subscription]}
  - {subject: failed, health: Degraded}
  - {subject: first-install, health: Progressing}
  - {subject: current, health: Healthy}
