# Prints the limits that decide how many Pods can run at once. A zero is no limit.
read -r _ kibibytes _ </proc/meminfo
inotify=0 keys=0
if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
	memory=$(grep -sv max /sys/fs/cgroup/memory.max) || true
	inotify=$(cat /proc/sys/fs/inotify/max_user_instances)
else
	memory=$(sed -n 's/^hierarchical_memory_limit //p' /sys/fs/cgroup/memory/memory.stat) || true
fi
if [ "${memory:-0}" -gt $((kibibytes * 1024)) ]; then memory=0; fi
read -r _ root _ </proc/self/uid_map
if [ "$root" != 0 ] && [ -e /proc/sys/kernel/keys/maxkeys ]; then
	keys=$(cat /proc/sys/kernel/keys/maxkeys)
	# A keyring's name holds its container's ID, and is charged too.
	named=$(($(cat /proc/sys/kernel/keys/maxbytes) / 80))
	keys=$((named < keys ? named : keys))
fi
printf '{"MachineMemory": %d, "NodeMemory": %d, "InotifyInstances": %d, "Keys": %d}\n' \
	$((kibibytes * 1024)) "${memory:-0}" "$inotify" "$keys"
