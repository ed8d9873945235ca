data:
  statusbadge.enabled: "true"
