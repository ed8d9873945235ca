# Starts the control plane from the configuration that kind wrote, and prints a kubeconfig once the API server is ready.
kubeadm init --config /kind/kubeadm.conf >&2 \
	--skip-phases preflight,wait-control-plane,upload-config,upload-certs,mark-control-plane,bootstrap-token,kubelet-finalize,addon,show-join-command

until curl --silent --fail --noproxy '*' --insecure --output /dev/null https://127.0.0.1:6443/readyz; do sleep 0.1; done
cat /etc/kubernetes/super-admin.conf
