# error: laid over the values in valueFiles
kind: Application
spec:
  source: {chart: argo-cd, helm: {valueFiles: [values.yaml]}}
