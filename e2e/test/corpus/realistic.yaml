# A ready worker with every field that an API server and a kubelet fill in.
apiVersion: v1
kind: Pod
metadata:
  name: bridge-session
  namespace: bridge
  uid: 6f1c2b0e-53a1-4f0c-9d55-0b7e6a1d2c34
  resourceVersion: "48213"
  generation: 1
  creationTimestamp: "2026-01-01T10:00:00Z"
  labels:
    app.kubernetes.io/instance: bridge
    app.kubernetes.io/managed-by: bridge-orchestrator
    app.kubernetes.io/name: bridge
    bridge.role: session
    bridge.worker_id: w-1
  annotations: {prometheus.io/port: "9090", prometheus.io/scrape: "true"}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 0d9a7c11-8e42-4b6f-a3c8-71f5e2b9d604}
spec:
  containers:
  - name: bridge
    image: localhost/bridge-stand-in:v2.3.0
    imagePullPolicy: IfNotPresent
    args: [worker, --role=session]
    env:
    - {name: BRIDGE_ROLE, value: session}
    - {name: BRIDGE_LOG_LEVEL, value: info}
    - {name: POD_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
    - {name: POD_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}
    - {name: BROKER_TOKEN, valueFrom: {secretKeyRef: {name: bridge-secrets, key: broker-token}}}
    ports:
    - {name: http, containerPort: 8080, protocol: TCP}
    - {name: metrics, containerPort: 9090, protocol: TCP}
    startupProbe: {httpGet: {path: /livez, port: http, scheme: HTTP}, failureThreshold: 30, periodSeconds: 2, successThreshold: 1, timeoutSeconds: 1}
    readinessProbe: {httpGet: {path: /readyz, port: http, scheme: HTTP}, failureThreshold: 1, periodSeconds: 5, successThreshold: 1, timeoutSeconds: 1}
    livenessProbe: {httpGet: {path: /livez, port: http, scheme: HTTP}, failureThreshold: 3, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}
    resources: {limits: {memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: true}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - {name: config, mountPath: /etc/bridge, readOnly: true}
    - {name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: node-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
  serviceAccount: bridge-worker
  serviceAccountName: bridge-worker
  terminationGracePeriodSeconds: 3600
  tolerations:
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  volumes:
  - {name: config, configMap: {name: bridge-config, defaultMode: 420}}
  - name: kube-api-access-x7k2p
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken: {expirationSeconds: 3607, path: token}
      - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
      - downwardAPI: {items: [{path: namespace, fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}]}
status:
  phase: Running
  qosClass: Burstable
  observedGeneration: 1
  startTime: "2026-01-01T10:00:00Z"
  hostIP: 10.89.0.2
  hostIPs: [{ip: 10.89.0.2}]
  podIP: 10.244.0.17
  podIPs: [{ip: 10.244.0.17}]
  conditions:
  - {type: PodReadyToStartContainers, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-01T10:00:01Z"}
  - {type: Initialized, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-01T10:00:00Z"}
  - {type: Ready, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-01T10:00:04Z"}
  - {type: ContainersReady, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-01T10:00:04Z"}
  - {type: PodScheduled, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-01T10:00:00Z"}
  containerStatuses:
  - name: bridge
    containerID: containerd://0000000000000000000000000000000000000000000000000000000000000001
    image: localhost/bridge-stand-in:v2.3.0
    imageID: sha256:0000000000000000000000000000000000000000000000000000000000000002
    ready: true
    started: true
    restartCount: 0
    lastState: {}
    state: {running: {startedAt: "2026-01-01T10:00:01Z"}}
    allocatedResources: {cpu: 100m, memory: 128Mi}
    resources: {limits: {memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}
    user: {linux: {uid: 65532, gid: 65532, supplementalGroups: [65532]}}
    volumeMounts:
    - {name: config, mountPath: /etc/bridge, readOnly: true, recursiveReadOnly: Disabled}
    - {name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true, recursiveReadOnly: Disabled}
