# Filled with a random password at install. Left to Redis's init container, the other Pods would wait for it.
apiVersion: v1
kind: Secret
metadata:
  name: argocd-redis
