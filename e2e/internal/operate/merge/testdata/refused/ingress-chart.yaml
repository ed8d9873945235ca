# error: nothing shows that it configures Argo CD
fullnameOverride: edge
controller: {replicaCount: 2}
