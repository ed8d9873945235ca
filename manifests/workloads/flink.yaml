# yaml-language-server: $schema=schema.json
# The TaskManagers of Flink's native Kubernetes mode, which come and go with the jobs.
name: flink
labels: [type=flink-native-kubernetes, component=taskmanager]
