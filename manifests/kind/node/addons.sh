# kube-proxy and CoreDNS. kubeadm also grants the node's kubectl its rights here.
kubeadm init phase addon all --config /kind/kubeadm.conf

if $egress && [ -e /kind/manifests/default-storage.yaml ]; then
	kubectl apply --filename /kind/manifests/default-storage.yaml
fi
