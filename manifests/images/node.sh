# Lays out, in the current directory, what turns a Debian system into a kind node.
# KIND is kind's Go module, PROGRAMS holds the Kubernetes programs, KUBERNETES is their version and PAUSE the sandbox image.

cp -R --no-preserve=mode "$KIND/images/base/files/." .
chmod 755 usr/local/bin/* kind/bin/*
install -D -t usr/bin "$PROGRAMS/kubeadm" "$PROGRAMS/kubectl" "$PROGRAMS/kubelet"
printf %s "$KUBERNETES" >kind/version

# Debian keeps containerd and the CNI plugins elsewhere than kind does.
mkdir -p opt/cni etc/cni/net.d etc/kubernetes/manifests
ln -s /usr/bin/containerd usr/local/bin/containerd
ln -s /usr/lib/cni opt/cni/bin

# Lowering an OOM score takes a capability that sandboxed hosts withhold.
sed -i -e '/base_runtime_spec/d' \
	-e 's/restrict_oom_score_adj = false/restrict_oom_score_adj = true/' \
	-e "s|sandbox_image = .*|sandbox_image = \"$PAUSE\"|" etc/containerd/config.toml

# crun and plain cgroups start a Pod with far less CPU than runc and systemd's. The two go together:
# on cgroup v1, systemd can remove a directory that crun has just made, and the container fails to start.
sed -i 's/SystemdCgroup = true/BinaryName = "crun"/' etc/containerd/config.toml
sed -i 's/^KUBELET_EXTRA_ARGS=/&--cgroup-driver=cgroupfs /' etc/default/kubelet

cd etc/systemd
mkdir -p system/multi-user.target.wants journald.conf.d
printf '[Journal]\nReadKMsg=no\n' >journald.conf.d/node.conf
for unit in containerd kubelet undo-mount-hacks; do
	ln -s "../$unit.service" system/multi-user.target.wants/
done
# These would act on the host's kernel and devices, or only take time.
for unit in systemd-binfmt.service proc-sys-fs-binfmt_misc.automount systemd-modules-load.service systemd-pstore.service \
	systemd-remount-fs.service systemd-tmpfiles-setup.service systemd-logind.service systemd-update-utmp.service \
	systemd-update-utmp-runlevel.service getty.target timers.target e2scrub_reap.service; do
	ln -s /dev/null "system/$unit"
done
cd ../..
