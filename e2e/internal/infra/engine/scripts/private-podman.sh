read -r holder <"$dir/holder.pid" && grep -qsF "$name" "/proc/$holder/cmdline" || {
	echo "the cluster $name is not running" >&2
	exit 1
}
podman='. /run/argohealth/environment && PATH=/usr/sbin:/usr/bin:/sbin:/bin exec podman "$@"'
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
	[ ! -d "/proc/$holder/root/run/argohealth/containerd" ] || set -- --volume /run/argohealth/containerd:/var/lib/containerd:suid,exec,dev "$@"
	# The entrypoint would wait five seconds for this name. A loopback address tells it to use the gateway.
	set -- --add-host host.docker.internal:127.0.0.1 "$@"
	# A relative parent keeps the node under the caller's cgroup, and so within the caller's limits.
	nsenter --target "$holder" --net --mount --pid sh -c "$podman" podman run --cgroup-parent "$name" "$@" || exit
	# By default the whole node would get as much of a busy processor as one other process does.
	find /sys/fs/cgroup -type d -name "$name" -prune 2>/dev/null | while read -r cgroup; do
		if [ -e "$cgroup/cpu.shares" ]; then echo 8192 >"$cgroup/cpu.shares"; fi
		if [ -e "$cgroup/cpu.weight" ]; then echo 800 >"$cgroup/cpu.weight"; fi
	done
	exit 0
fi
# kind asks this three times, and Podman takes long to answer.
if [ "$*" = "info --format json" ]; then
	[ -s "$dir/info.json" ] || "$0" info --format=json >"$dir/info.json" || exit
	exec cat "$dir/info.json"
fi
exec nsenter --target "$holder" --net --mount --pid sh -c "$podman" podman "$@"
