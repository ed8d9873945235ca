# Has the containerd of the node image $3 unpack the archives that follow, into the sandbox's containerd directory.
root=$(podman mount "$(podman create --network none "$3")")
shift 3
mkdir -p "$root/var/lib/containerd"
mount --bind $home/containerd "$root/var/lib/containerd"
mount -t tmpfs tmpfs "$root/run"
for system in proc dev sys; do mount --rbind "/$system" "$root/$system"; done
unset TMPDIR

ctr() { chroot "$root" ctr --namespace k8s.io "$@"; }
chroot "$root" containerd --log-level error &
containerd=$!
until [ -S "$root/run/containerd/containerd.sock" ]; do
	kill -0 $containerd
	sleep 0.05
done
for archive; do ctr images import - <"$archive"; done
# Only the unpacked layers are needed from here on.
ctr content prune references
kill $containerd
wait $containerd
