# Lays out, in the current directory, a node that is put together as kind puts its published one together.
# DEBIAN is a system's tar file, KIND is kind's Go module, RUNTIME lists the folders of the container runtime's programs,
# PROGRAMS holds the Kubernetes programs, KUBERNETES is their version, and ARCHIVES lists the control plane's images.
IFS='
'
tar --extract --numeric-owner --file "$DEBIAN"
cp -R --no-preserve=mode "$KIND/images/base/files/." .
chmod 755 usr/local/bin/* kind/bin/*
install -D -t usr/bin "$PROGRAMS/kubeadm" "$PROGRAMS/kubectl" "$PROGRAMS/kubelet"
printf %s "$KUBERNETES" >kind/version
mkdir -p opt/cni/bin etc/kubernetes/manifests
for folder in $RUNTIME; do install -t usr/local/bin "$folder"/*; done
for plugin in host-local loopback portmap ptp; do mv "usr/local/bin/$plugin" opt/cni/bin; done
mv usr/local/bin/runc usr/local/sbin

# Its systemd starts almost nothing but kind's own units.
units=lib/systemd/system
rm -f etc/systemd/system/*.wants/* $units/multi-user.target.wants/* $units/local-fs.target.wants/* \
	$units/basic.target.wants/* $units/sockets.target.wants/*udev* $units/sockets.target.wants/*initctl* \
	$units/sysinit.target.wants/systemd-tmpfiles-setup.service
echo ReadKMsg=no >>etc/systemd/journald.conf
ln -sf /lib/systemd/systemd sbin/init
chroot . systemctl --quiet enable kubelet containerd undo-mount-hacks
chroot . systemctl --quiet mask systemd-binfmt
chroot . ctr oci spec | chroot . jq >etc/containerd/cri-base.json \
	'del(.process.rlimits) | .hooks.createContainer += [{path: "/kind/bin/mount-product-files.sh"}]'

# The images stay packed, because the snapshotter is chosen only when the node starts.
unshare --mount --net --pid --fork --kill-child sh -euc '
mount -t tmpfs tmpfs run
mount -t proc proc proc
chroot . containerd --log-level error &
until [ -S run/containerd/containerd.sock ]; do kill -0 $! && sleep 0.05 || exit; done
for archive; do
	chroot . ctr --namespace k8s.io images import --no-unpack --label io.cri-containerd.pinned=pinned - <"$archive"
done
kill $!
wait' sh $ARCHIVES
