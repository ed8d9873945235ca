# yaml-language-server: $schema=../schema.json
claim: >-
  An Ingress without an address is Progressing, and Healthy with the opt-in check in the legacy
  `resource.customizations` block.
profile: extended
steps:
  - subject: ingress
    create:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      spec:
        defaultBackend: {service: {name: bridge, port: {number: 443}}}
    health: Progressing
  - configure:
      with: [subscription-degraded]
      set:
        resource.customizations: |
          networking.k8s.io/Ingress:
            health.lua: |
              ${lua:ingress}
    health: Healthy
