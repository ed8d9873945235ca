# yaml-language-server: $schema=schema.json
# The members of an ArangoDeployment. Its mode decides the roles, and most of them have no readiness probe.
name: arangodb
labels: [app=arangodb, arango_deployment, role]
roleLabel: role
container: server
standingPool: true
