# Gives the node's containerd the state in $3: the layers read-only and in place, the rest copied to memory.
# On a disk, every container's end would wait for a sync of the whole file system.
if [ -n "$3" ]; then
	snapshots=io.containerd.snapshotter.v1.overlayfs/snapshots
	mkdir $home/containerd
	mount -t tmpfs tmpfs $home/containerd
	tar --create --directory "$3" --exclude "$snapshots/*" . | tar --extract --directory $home/containerd
	for layer in "$3/$snapshots"/*; do share "$layer" "$home/containerd/$snapshots/${layer##*/}" ro; done
fi
