#!/bin/sh
# Builds KubeRay's operator from its Go module into build/: an image archive, and the CRDs and role that it needs.
set -eu
module=github.com/ray-project/kuberay/ray-operator@v1.5.0
image=localhost/kuberay-operator:v1.5.0

cd "$(dirname "$0")"
if [ -e build/operator.tar ] && [ build/operator.tar -nt build.sh ]; then exit; fi
rm -rf build
mkdir -p build/manifests build/image
source=$(cd / && go mod download -json $module | sed -n 's/^.*"Dir": "\(.*\)",$/\1/p')
for file in "$source"/config/crd/bases/*.yaml "$source"/config/rbac/role.yaml; do
	cat "$file" >"build/manifests/$(basename "$file")"
done

echo "Compiling $module" >&2
image_dir=$PWD/build/image
CGO_ENABLED=0 GOOS=linux go -C "$source" build -trimpath -ldflags='-s -w' -o "$image_dir/manager" .

# An image of one file needs no engine: this is the layout that `docker save` writes.
cd "$image_dir"
COPYFILE_DISABLE=1 tar -cf layer.tar manager
layer=$(openssl dgst -sha256 -r layer.tar | cut -d ' ' -f 1)
cat >config.json <<END
{"os": "linux", "architecture": "$(go env GOARCH)", "config": {"Entrypoint": ["/manager"], "User": "65532"},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$layer"]}}
END
echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$image\"], \"Layers\": [\"layer.tar\"]}]" >manifest.json
COPYFILE_DISABLE=1 tar -cf image.tar manifest.json config.json layer.tar
mv image.tar ../operator.tar
rm -rf "$image_dir"
