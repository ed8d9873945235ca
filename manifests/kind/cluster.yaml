# One node, tuned to boot fast and to reach timer-bound Pod states in seconds.
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
networking:
  # node/network.sh is the whole network of a single node.
  disableDefaultCNI: true
featureGates:
  MutatingAdmissionPolicy: true
  KubeletCrashLoopBackOffMax: true
runtimeConfig:
  admissionregistration.k8s.io/v1beta1: "true"
kubeadmConfigPatches:
  - |
    kind: ClusterConfiguration
    featureGates:
      PublicKeysECDSA: true
    etcd:
      local:
        # In memory, where a busy disk cannot stall it.
        dataDir: /tmp/etcd
        extraArgs:
          log-level: warn
          unsafe-no-fsync: "true"
          # A single member elects itself only after a timeout.
          heartbeat-interval: "10"
          election-timeout: "100"
    apiServer:
      extraArgs:
        enable-priority-and-fairness: "false"
        # The suite's own timeouts decide, since only they stretch for a slow machine.
        request-timeout: 30m
        etcd-healthcheck-timeout: 1m
        etcd-readycheck-timeout: 1m
    controllerManager:
      extraArgs:
        leader-elect: "false"
        secure-port: "0"
        kube-api-qps: "10000"
        kube-api-burst: "10000"
        use-service-account-credentials: "false"
        # On a busy machine, a late heartbeat must not mark every Pod as not Ready.
        node-monitor-grace-period: 1h
    scheduler:
      extraArgs:
        leader-elect: "false"
        secure-port: "0"
        kube-api-qps: "10000"
        kube-api-burst: "10000"
  - |
    kind: InitConfiguration
    nodeRegistration:
      taints: []
    patches:
      directory: /kind/argohealth/patches
  - |
    kind: KubeletConfiguration
    maxPods: 250
    # On a busy machine a Pod that requests no CPU can take minutes to start, and must not fail for that.
    runtimeRequestTimeout: 1h
    # As on cgroup v1. Otherwise a container ends with the first of its processes to run out of memory, and containerd
    # can report that exit before it has heard of the reason.
    singleProcessOOMKill: true
    volumeStatsAggPeriod: 2s
    crashLoopBackOff:
      maxContainerRestartPeriod: 5s
    serializeImagePulls: false
    registryPullQPS: 0
    eventRecordQPS: 0
    kubeAPIQPS: 10000
    kubeAPIBurst: 10000
    rotateCertificates: false
    # Nothing verifies it, and one of its own would take an RSA key.
    tlsCertFile: /etc/kubernetes/pki/apiserver.crt
    tlsPrivateKeyFile: /etc/kubernetes/pki/apiserver.key
  - |
    kind: KubeProxyConfiguration
    iptables:
      minSyncPeriod: 1ms
