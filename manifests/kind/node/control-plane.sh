# Starts the control plane from the configuration that kind wrote, and prints a kubeconfig once the API server is ready.
kubeadm init --config /kind/kubeadm.conf >&2 --skip-phases \
	preflight,kubelet-start,wait-control-plane,upload-config,upload-certs,mark-control-plane,bootstrap-token,kubelet-finalize,addon,show-join-command
cd /etc/kubernetes

# A component that asks before its rights have been granted is refused, and backs off for seconds.
for component in admin kubelet scheduler controller-manager; do cp super-admin.conf $component.conf; done
# The controller manager exits if the API server keeps it waiting for ten seconds.
mv manifests/kube-controller-manager.yaml .
# etcd's quick election costs a tick every 10 ms from then on.
if $slow; then sed -i '/--heartbeat-interval=/d; /--election-timeout=/d' manifests/etcd.yaml; fi
kubeadm init phase kubelet-start --config /kind/kubeadm.conf >&2

await() {
	until curl --silent --noproxy '*' --insecure --output /dev/null "$@" https://127.0.0.1:6443/readyz; do sleep "$pause"; done
}
if $slow; then await --fail; else await; fi
mv kube-controller-manager.yaml manifests/
await --fail
cat super-admin.conf
