#!/usr/bin/env bash
# Runs a command beside a real Docker daemon and a registry at 127.0.0.1:5000, which holds the images from source under
# their published names. All three live in namespaces that have no route out, and end with the command.
#
#   e2e/test/dockertest/with-docker.sh bin/argohealth run --profile core --registry-mirror 127.0.0.1:5000
#   e2e/test/dockertest/with-docker.sh go test -tags e2e -count=1 -timeout 30m ./e2e/test/dockertest
#
# It needs root on Debian, Go, micromamba and the docker client. ARGO_VERSION picks the release that the registry holds.
set -euo pipefail

if [ "${1:-}" = --inside ]; then
	tools=$2 state=$3 content=$4
	shift 4
	ip link set lo up
	mount -t tmpfs tmpfs /run
	PATH=$tools/runc/bin:$tools/containerd/usr/bin:$PATH "$tools/dockerd" --config-file /dev/stdin <<<'{}' >"$state/dockerd.log" 2>&1 \
		--data-root "$state/data" --storage-driver overlay2 --userland-proxy=false \
		--exec-opt native.cgroupdriver=cgroupfs --cgroup-parent "${state##*/}" &
	daemon=$!
	exec 3< <("$state/dockertest" serve "$content" 127.0.0.1:5000)
	# The node from source cannot have the digest of kind's, so its own is pinned instead.
	read -r -u 3 ARGOHEALTH_NODE_IMAGE
	export ARGOHEALTH_NODE_IMAGE DOCKER_HOST=unix:///run/docker.sock DOCKERTEST_REGISTRY=127.0.0.1:5000
	until docker version >/dev/null 2>&1; do
		kill -0 $daemon 2>/dev/null || { cat "$state/dockerd.log" >&2 && exit 3; }
		sleep 0.2
	done
	"$@" 3<&-
	exit
fi

tools=${XDG_CACHE_HOME:-$HOME/.cache}/argohealth-dockertest
if [ ! -x "$tools/dockerd" ]; then
	echo "Building dockerd in $tools" >&2
	rm -rf "$tools" && mkdir -p "$tools"
	(
		cd "$tools"
		micromamba create --yes --quiet --prefix "$tools/runc" --override-channels --channel conda-forge runc=1.4.1
		apt-get download containerd && dpkg --extract containerd_*.deb containerd
		go mod init dockerd && go get -tool github.com/moby/moby/v2/cmd/dockerd@v2.0.0-beta.18
		CGO_ENABLED=0 go build -trimpath -o dockerd github.com/moby/moby/v2/cmd/dockerd
	) >&2
fi

state=$(mktemp --directory --tmpdir dockertest-XXXXXXXX)
remove() {
	find /sys/fs/cgroup -type d -name "${state##*/}" -prune -exec find {} -depth -type d -delete \; 2>/dev/null || true
	rm -rf "$state"
}
trap remove EXIT
go build -C "$(dirname "$0")" -o "$state/dockertest" .
content=$("$state/dockertest" prepare "${ARGO_VERSION:-v3.5.2}")
unshare --net --mount --pid --fork --kill-child --mount-proc "$0" --inside "$tools" "$state" "$content" "$@"
