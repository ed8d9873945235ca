package images

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

// What PublishedNode is made of, by images/base/Dockerfile in the kind release that built it. They change with it.
const replicaKindVersion = "v0.31.0"

var (
	replicaPackages = []string{
		"systemd", "conntrack", "iptables", "nftables", "iproute2", "ethtool", "mount", "kmod", "libseccomp2", "pigz",
		"fuse-overlayfs", "nfs-common", "open-iscsi", "ca-certificates", "curl", "jq", "procps",
	}
	replicaControlPlane = controlPlaneVersions{
		pauseTag: "registry.k8s.io/pause:3.10", etcd: "v3.6.5", coreDNS: "v1.12.1",
	}
	replicaRuntime = []goPrograms{
		{module: "github.com/containerd/containerd/v2", version: "v2.2.0",
			packages: []string{"cmd/containerd", "cmd/containerd-shim-runc-v2", "cmd/ctr"}},
		{module: "github.com/opencontainers/runc", version: "v1.2.9", packages: []string{"."}, seccomp: true},
		{module: "github.com/containernetworking/plugins", version: "v1.8.0", packages: []string{
			"plugins/ipam/host-local", "plugins/main/loopback", "plugins/main/ptp", "plugins/meta/portmap",
		}},
		{module: "github.com/containerd/fuse-overlayfs-snapshotter/v2", version: "v2.1.7",
			packages: []string{"cmd/containerd-fuse-overlayfs-grpc"}},
	}
)

// Replica describes a node that holds what PublishedNode holds, the control plane's images included, for a rehearsal
// where no registry can be reached. The node of FromSource is tuned instead, and hides what users would meet.
func Replica(store *cache.Cache, log *progress.Log) Image {
	b := builder{store, log}
	script, controlPlane := embedded("replica.sh"), b.controlPlane(replicaControlPlane)
	parts := []cache.Recipe{b.debianLayer("replica", replicaPackages), kubernetesPrograms()}
	for _, programs := range replicaRuntime {
		parts = append(parts, programs.recipe(log))
	}
	inputs := []string{script, replicaKindVersion}
	for _, part := range parts {
		inputs = append(inputs, part.Key)
	}
	for _, image := range controlPlane {
		inputs = append(inputs, image.Key())
	}
	return b.image("replica", "localhost/argohealth-replica:"+Kubernetes, nodeConfig, cache.Recipe{
		Key:   cache.Key("replica-layer", inputs...),
		Doing: "building a replica of kind's node",
		Build: func(ctx context.Context, out, scratch string) error {
			var kind string
			var archives []Archive
			dirs := make([]string, len(parts))
			group, all := errgroup.WithContext(ctx)
			for i, part := range parts {
				group.Go(func() (err error) { dirs[i], err = store.Get(all, part); return err })
			}
			group.Go(func() (err error) { archives, err = Archives(all, controlPlane); return err })
			group.Go(func() (err error) {
				kind, err = toolchain.GoModuleDir(all, kindModule, replicaKindVersion, scratch)
				return err
			})
			if err := group.Wait(); err != nil {
				return err
			}
			var paths []string
			for _, archive := range archives {
				paths = append(paths, archive.Path)
			}
			return scriptedLayer(ctx, out, scratch, script, "DEBIAN="+filepath.Join(dirs[0], layerFile),
				"PROGRAMS="+dirs[1], "RUNTIME="+strings.Join(dirs[2:], "\n"), "KIND="+kind, "KUBERNETES="+Kubernetes,
				"ARCHIVES="+strings.Join(paths, "\n"))
		},
	})
}

// goPrograms are main packages of one module.
type goPrograms struct {
	module, version string
	packages        []string
	// seccomp links them with libseccomp, which takes a C compiler.
	seccomp bool
}

func (p goPrograms) recipe(log *progress.Log) cache.Recipe {
	name := path.Base(strings.TrimSuffix(p.module, "/v2"))
	return cache.Recipe{
		Key:   cache.Key(name+"-programs", fmt.Sprint(p), runtime.GOARCH),
		Doing: "compiling " + p.module + " " + p.version,
		Build: func(ctx context.Context, out, scratch string) error {
			build := toolchain.GoBuild
			if p.seccomp {
				build = toolchain.GoBuildWithSeccomp
				if err := toolchain.AptInstall(ctx, log, "gcc", "libc6-dev", "libseccomp-dev", "pkgconf"); err != nil {
					return err
				}
			}
			if err := writeFiles(scratch, map[string]string{"go.mod": requiring(p.module, p.version)}); err != nil {
				return err
			}
			for _, relative := range p.packages {
				main := path.Join(p.module, relative)
				if err := build(ctx, scratch, main, "", filepath.Join(out, path.Base(main))); err != nil {
					return err
				}
			}
			return nil
		},
	}
}
