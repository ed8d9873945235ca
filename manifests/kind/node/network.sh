# The Pod network and, unless $egress is true, the wall around the node.
# On cgroup v1, kind does not wait for the entrypoint, which sets up iptables and resolv.conf.
until [ -S /run/containerd/containerd.sock ]; do sleep "$pause"; done

mkdir -p /etc/cni/net.d
cp pods.conflist /etc/cni/net.d/10-pods.conflist

# Where there are no rules yet, the entrypoint picks the legacy tables, whose modules a rootless node cannot load.
if ! { iptables --wait -t nat -S && iptables --wait -S; } >/dev/null 2>&1; then
	for program in iptables ip6tables; do update-alternatives --quiet --set $program /usr/sbin/$program-nft; done
fi

address=$(cat /kind/old-ipv4)
pods=10.244.0.0/16
services=10.96.0.0/16
# With this rule, Pods reach the API server before kube-proxy has started.
iptables --wait -t nat -A PREROUTING -d 10.96.0.1 -p tcp --dport 443 -j DNAT --to-destination "$address:6443"

if $egress; then
	iptables --wait -t nat -A POSTROUTING -s $pods -o eth0 -j MASQUERADE
	refused=$services
else
	# The engine's name server would forward queries. This address is reserved for examples, and is behind the wall.
	echo 'nameserver 192.0.2.1' >/etc/resolv.conf
	refused=0.0.0.0/0
	if [ -e /proc/sys/net/ipv6 ]; then echo 1 >/proc/sys/net/ipv6/conf/eth0/disable_ipv6; fi
fi
# A refusal, unlike silence, lets a client try again at once.
echo 0 >/proc/sys/net/ipv4/icmp_ratemask
for chain in OUTPUT FORWARD; do
	iptables --wait -A $chain -o eth0 -d $refused -m conntrack --ctdir ORIGINAL -j REJECT
done
