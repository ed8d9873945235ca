# Prints the line with which each system container last gave up. The node's journal says only that it exited.
fatal='F[0-9]{4} |E[0-9]{4} .*"command failed"|Error: |panic: |fatal error: |\{"level":"(fatal|panic)"'
for logs in /var/log/pods/kube-system_*/*; do
	# Each line starts with its time, its stream and a tag.
	reason=$(grep -Ehs "^[^ ]+ stderr [FP] ($fatal)" "$logs"/*.log | sort | tail -n 1 | cut -d ' ' -f 4-)
	[ -z "$reason" ] || printf '%s crashed: %.500s\n' "${logs##*/}" "$reason"
done
