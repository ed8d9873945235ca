global:
  domain: cd.example.com
argo-cd:
  notifications: {enabled: false}  # nobody reads them
  configs:
    cm:
      annotations: {team: platform}
      users.anonymous.enabled: false
      resource.customizations.useOpenLibs.example.com_Gadget: yes
    params:
      server.insecure: true
