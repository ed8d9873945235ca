# Imports the image archive on standard input into the node's containerd.
until [ -S /run/containerd/containerd.sock ]; do sleep "$pause"; done
# The entrypoint picks another snapshotter where overlayfs cannot work.
snapshotter=$(sed -n 's/^ *snapshotter = "\(.*\)"/\1/p' /etc/containerd/config.toml | head -n 1)
# containerd 2 would import through its transfer service, which unpacks for the default snapshotter alone. kind's own
# loader does that too. containerd 1.6 has neither the service nor the flag.
case $(ctr images import --help) in *--local*) set -- --local ;; *) set -- ;; esac
exec ctr --namespace k8s.io images import "$@" --snapshotter "${snapshotter:-overlayfs}" -
