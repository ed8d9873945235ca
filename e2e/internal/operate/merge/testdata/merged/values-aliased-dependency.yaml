global:
  domain: cd.example.com
gitops:
    repoServer:
        replicas: 2
