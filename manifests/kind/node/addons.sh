# kube-proxy and CoreDNS.
kubeadm init phase addon all --config /kind/kubeadm.conf
