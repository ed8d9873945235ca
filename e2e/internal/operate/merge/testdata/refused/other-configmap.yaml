# error: a "ConfigMap" named "argocd-cmd-params-cm", and nothing shows
kind: ConfigMap
metadata: {name: argocd-cmd-params-cm}
