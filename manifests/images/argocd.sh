# Lays out, in the current directory, what Argo CD's manifests expect of its image.
# MODULE is the release's Go module; ARGOCD and HELM are the two programs.

install -D -t usr/local/bin "$ARGOCD" "$HELM" "$MODULE/entrypoint.sh" "$MODULE"/hack/*-wrapper.sh
for role in server repo-server cmp-server application-controller applicationset-controller notifications dex; do
	ln -s argocd "usr/local/bin/argocd-$role"
done

mkdir -p etc app/config/ssh app/config/tls app/config/gpg/source
install -d -o 999 -g 999 home/argocd
install -d -o 999 -g 999 -m 700 app/config/gpg/keys
printf 'root:x:0:0::/root:/bin/sh\nargocd:x:999:999::/home/argocd:/bin/sh\n' >etc/passwd
printf 'root:x:0:\nargocd:x:999:\n' >etc/group
