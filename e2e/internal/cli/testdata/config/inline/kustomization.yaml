helmCharts:
  - name: argo-cd
    valuesInline:
      configs:
        cm:
          resource.customizations.health.Pod: return {status = "Suspended"}
