# error: a "ConfigMap" named "argocd-cmd-params-cm", and neither
kind: ConfigMap
metadata: {name: argocd-cmd-params-cm}
