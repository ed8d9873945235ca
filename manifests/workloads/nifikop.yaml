# yaml-language-server: $schema=schema.json
# The nodes of a NiFi cluster under NiFiKop.
name: nifikop
labels: [app=nifi, nifi_cr, nodeId]
container: nifi
standingPool: true
readinessProbe: true
