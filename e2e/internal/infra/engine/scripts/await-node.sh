# kind gives the node's systemd 30 s from the end of `run`, whatever the machine. So `run` ends only when systemd is up.
if [ "$1" = run ] && [ -z "${ARGOHEALTH_AWAITING:-}" ]; then
	ARGOHEALTH_AWAITING=true "$0" "$@" || exit
	until "$0" logs "$node" 2>&1 | grep -qE 'Reached target .*Multi-User System|detected cgroup v1'; do
		[ "$("$0" inspect --format '{{.State.Running}}' "$node")" = true ] || break
		sleep 3
	done
	exit 0
fi
