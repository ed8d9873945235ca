# yaml-language-server: $schema=../schema.json
claim: >-
  An Ingress without an address is Progressing, and Healthy with the opt-in check in a split key.
profile: extended
steps:
  - subject: ingress
    create:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      spec:
        defaultBackend: {service: {name: bridge, port: {number: 443}}}
    health: Progressing
  - configure: {with: [ingress, subscription]}
    health: Healthy
