# Other people's cgroups come and go during the search, which find counts as errors.
cgroups() { find /sys/fs/cgroup -type d -name "$name" -prune "$@" 2>/dev/null; }
# On cgroup v1, a runc that is killed while it sets a container up leaves it frozen, and a frozen process cannot die.
thaw() { grep -rlsx --include=freezer.state -e FROZEN -e FREEZING "/sys/fs/cgroup/freezer" | grep -F "/$name/" | while read -r state; do echo THAWED >"$state"; done 2>/dev/null; }
# The name tells the holder from a process that has since been given its PID.
if [ -e "$dir/holder.pid" ] && read -r holder <"$dir/holder.pid" && grep -qsF "$name" "/proc/$holder/cmdline"; then
	kill -KILL "$holder"
	# It becomes a zombie only after every process in the sandbox has ended.
	while grep -qs '^State:.[^Z]' "/proc/$holder/status"; do sleep 0.02 && thaw; done
fi
while [ -n "$(cgroups -print -exec find {} -depth -type d -delete \;)" ]; do sleep 0.02 && thaw; done
