# The guest's whole life, as root. /exchange is shared with the host, and /srv is the work disk.
set -eu
engine=$(cat /exchange/engine)
out=/exchange/out
trap 'journalctl --boot --no-pager >$out/guest.log; sync' EXIT
stty -onlcr
echo 1 >/sys/devices/system/cpu/cpu1/online
[ "$(nproc)" = 2 ]

# What a rehearsal is for must not drift away with Debian's defaults.
[ "$(stat --file-system --format %T /sys/fs/cgroup)" = cgroup2fs ]
sysctl --quiet fs.inotify.max_user_instances=128 kernel.keys.maxkeys=200

for folder in home root var/lib/docker var/tmp; do
	mkdir -p /srv/$folder /$folder
	mount --bind /srv/$folder /$folder
done
chmod 755 /home
chmod 1777 /var/tmp
chown user: /home/user
[ "$(stat --format %U /home/user/.cache)" = user ] || chown -R user: /home/user/.cache

account=user
case $engine in
docker)
	usermod --append --groups docker user
	systemctl start docker
	;;
rootless-podman)
	rm /usr/bin/docker
	# Debian's kernel would load the legacy tables for anyone. Others do not, or have none.
	printf 'install %s /bin/false\n' iptable_nat iptable_filter >/etc/modprobe.d/no-legacy-tables.conf
	;;
private-podman)
	rm /usr/bin/docker
	account=root
	;;
esac

settings=
if [ $account = user ]; then
	cp /exchange/registry /var/tmp/registry
	exec 3< <(/var/tmp/registry -serve /srv/registry)
	# The replica cannot have the digest of kind's node, so its own is pinned instead.
	read -r -u 3 node
	settings="export ARGOHEALTH_NODE_IMAGE=$node;"
fi

as_user() { runuser --login $account --command "$settings mkdir -p $engine && cd $engine && $1" 3<&-; }
as_user 'tar --extract --gzip' </exchange/archive.tar.gz
if [ -e /exchange/shell ]; then
	stty onlcr
	echo "The rehearsal would run: as_user \"\$(cat /exchange/command)\""
	export -f as_user
	export account settings engine
	bash -i
	exit
fi

status=0
as_user "$(cat /exchange/command)" </dev/null || status=$?
# The work disk does not outlast the rehearsal.
as_user 'logs=~/.cache/argohealth/boot-logs; [ ! -d $logs ] || mv $logs out/'
as_user 'tar --create --directory out .' | tar --extract --no-same-owner --directory $out
case $engine in
docker) as_user 'docker ps --all --quiet && docker volume ls --quiet' ;;
rootless-podman) as_user 'podman ps --all --quiet && podman volume ls --quiet' ;;
esac >$out/leftovers
find /sys/fs/cgroup -type d \( -name 'argohealth-*' -o -name kubelet.slice \) -prune >>$out/leftovers
echo $status >$out/status
