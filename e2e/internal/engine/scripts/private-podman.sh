read -r holder <"$dir/holder.pid" && grep -qsF "$name" "/proc/$holder/cmdline" || {
	echo "the cluster $name is not running" >&2
	exit 1
}
if [ "$1" = run ]; then
	shift
	for argument; do
		shift
		case $argument in
		# kind mounts the host's modules whether or not there are any.
		/lib/modules:*) [ -d /lib/modules ] || argument=/run/lock:/lib/modules:ro ;;
		# Every port is free in the sandbox.
		--publish=*:6443/tcp) argument=--publish=127.0.0.1:6443:6443/tcp ;;
		esac
		set -- "$@" "$argument"
	done
	[ -z "$(ls "$dir/containerd")" ] || set -- --volume /run/argohealth/containerd:/var/lib/containerd:suid,exec,dev "$@"
	# A relative parent keeps the node under the caller's cgroup, and so within the caller's limits.
	set -- run --cgroup-parent "$name" "$@"
fi
exec nsenter --target "$holder" --net --mount --pid \
	sh -c '. /run/argohealth/environment && PATH=/usr/sbin:/usr/bin:/sbin:/bin exec podman "$@"' podman "$@"
