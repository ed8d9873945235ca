# error: under spec.extraConfig
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata: {name: delivery}
