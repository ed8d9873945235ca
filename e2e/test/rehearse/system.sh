# Turns the Debian system in the tar file $1 into a kernel, an initrd and a root disk in the folder $2.
umask 022
mkdir root
cd root
tar --extract --numeric-owner --xattrs --xattrs-include='*' --file "$1"
mv boot/vmlinuz-* "$2/kernel"
mv boot/initrd.img-* "$2/initrd"
rm -rf lib/modules/*/kernel/sound lib/modules/*/kernel/drivers/gpu lib/modules/*/kernel/drivers/media

chroot . useradd --uid 1000 --shell /bin/bash user
echo guest >etc/hostname
echo '127.0.0.1 localhost guest' >etc/hosts
# The guest has no network card, and this address is reserved for examples.
echo 'nameserver 192.0.2.1' >etc/resolv.conf
mkdir exchange
cat >etc/fstab <<END
/dev/vdb /srv ext4 defaults,noinit_itable
exchange /exchange 9p trans=virtio,msize=524288
END
cat >etc/systemd/system/rehearsal.service <<END
[Unit]
After=multi-user.target
RequiresMountsFor=/srv /exchange
SuccessAction=poweroff-force
FailureAction=poweroff-force
[Service]
ExecStart=/bin/bash /exchange/guest.sh
StandardInput=tty
TTYPath=/dev/ttyS1
TasksMax=infinity
[Install]
WantedBy=graphical.target
END
chroot . systemctl --quiet enable rehearsal
# guest.sh starts the engine that it wants.
chroot . systemctl --quiet disable docker.service docker.socket containerd.service
chroot . systemctl --quiet mask timers.target getty.target podman-restart.service podman-auto-update.service \
	podman.service podman.socket

cd ..
mkfs.ext4 -q -O ^has_journal -d root "$2/disk" "$(($(du --summarize --block-size=1M root | cut -f1) + 400))M"
