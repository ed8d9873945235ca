# Run as the first process of new network, mount and PID namespaces, this gives Podman a home that shares nothing
# with the host's. $1 is the directory for its state, and $2 a read-only image store or nothing.
mount --make-rprivate /
mount -t proc proc /proc
mount -t tmpfs -o mode=755 tmpfs /run
mount -t tmpfs tmpfs /dev/shm
# The name server is slirp4netns's, which exists only with a route out. resolv.conf is often a link into /run.
echo 'nameserver 10.0.2.3' >/run/name-server
resolv_conf=$(readlink -m /etc/resolv.conf)
case $resolv_conf in /run/*) install -D /dev/null "$resolv_conf" ;; esac
if [ -e "$resolv_conf" ]; then mount --bind /run/name-server "$resolv_conf"; fi
# Podman keeps a cache here whatever it is told.
mkdir -p /var/lib/containers
mount -t tmpfs tmpfs /var/lib/containers

# Under fixed names, no path of the host needs quoting in a configuration file or a mount option.
home=/run/argohealth
share() {
	mkdir -p "$2"
	mount --bind -o "$3" "$1" "$2"
}
mkdir -p /run/lock $home/networks "$1/storage" "$1/volumes" "$1/tmp"
share "$1/volumes" $home/volumes rw
share "$1/tmp" $home/tmp rw
if [ -n "$2" ]; then
	# Podman's own store stays in memory, where it waits for no disk.
	share "$2" $home/images ro
	image_stores=\"$home/images\"
else
	share "$1/storage" $home/storage rw
	image_stores=
fi

cat >$home/storage.conf <<END
[storage]
driver = "overlay"
graphroot = "$home/storage"
runroot = "/run/containers/storage"
[storage.options]
additionalimagestores = [$image_stores]
END
cat >$home/containers.conf <<END
[containers]
cgroups = "no-conmon"
default_ulimits = []
log_driver = "k8s-file"
pids_limit = 0
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "runc"
volume_path = "$home/volumes"
[network]
network_backend = "netavark"
network_config_dir = "$home/networks"
END
echo "unset CONTAINER_HOST CONTAINER_CONNECTION XDG_RUNTIME_DIR
export CONTAINERS_CONF=$home/containers.conf CONTAINERS_STORAGE_CONF=$home/storage.conf TMPDIR=$home/tmp" >$home/environment
. $home/environment
