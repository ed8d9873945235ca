# kube-proxy, CoreDNS and, for a chart that needs storage, kind's provisioner.
kubeadm init phase addon all --config /kind/kubeadm.conf

if $egress && [ -e /kind/manifests/default-storage.yaml ]; then
	kubectl apply --filename /kind/manifests/default-storage.yaml
fi
