# yaml-language-server: $schema=schema.json
# Spark's drivers and executors. A batch job's Pods have this label too, and are then Healthy while they run.
name: spark
labels: [spark-role]
roleLabel: spark-role
roles: [driver, executor]
