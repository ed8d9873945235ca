# What the plain way gives Argo CD, so that there is a tree for Chainsaw's workers to appear in.
apiVersion: v1
kind: Secret
metadata:
  name: charts
  labels: {argocd.argoproj.io/secret-type: repository}
stringData: {type: helm, name: charts, url: "registry.argocd.svc:8443/charts", enableOCI: "true", insecure: "true"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: fixtures
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: fixtures}
  source:
    repoURL: registry.argocd.svc:8443/charts
    chart: objects
    targetRevision: 1.0.0
    helm:
      valuesObject:
        objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}]
operation:
  sync: {syncOptions: [CreateNamespace=true]}
  retry: {limit: 30, backoff: {duration: 1s, factor: 1}}
