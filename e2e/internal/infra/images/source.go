package images

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
	"argohealth/manifests"
)

const (
	kindModule  = "sigs.k8s.io/kind"
	kindVersion = "v0.33.0"

	etcdModule  = "go.etcd.io/etcd/server/v3"
	etcdVersion = "v3.6.17"

	coreDNSModule  = "github.com/coredns/coredns"
	coreDNSVersion = "v1.14.4"

	// pauseTag and the tags in controlPlane are those that kubeadm asks for.
	pauseTag = "registry.k8s.io/pause:3.10.1"

	layerFile = "layer.tar"
)

var (
	nodePackages = []string{
		"systemd", "systemd-sysv", "dbus", "conntrack", "iptables", "nftables", "iproute2", "ethtool", "mount",
		"kmod", "procps",
		"jq", "curl", "ca-certificates", "containerd", "crun", "containernetworking-plugins", "pigz", "hostname",
	}
	nodeConfig = v1.Config{
		Entrypoint: []string{"/usr/local/bin/entrypoint", "/sbin/init"},
		Env:        []string{"container=docker"},
		StopSignal: "SIGRTMIN+3",
	}
	// One layer serves every image that runs in the node.
	sharedPackages = []string{
		"iptables", "conntrack", "catatonit", "redis-server", "git", "tini", "gpg", "gpg-agent", "ca-certificates",
	}
)

type builder struct {
	store *cache.Cache
	log   *progress.Log
}

// FromSource describes the images that stand in for kind's node and for argoTags, the images of an install.yaml.
func FromSource(store *cache.Cache, log *progress.Log, argoVersion string, argoTags []string) (Set, error) {
	b := builder{store, log}
	set := Set{Node: b.node()}
	set.ControlPlane = b.controlPlane(controlPlaneVersions{
		pauseTag: pauseTag, etcd: etcdVersion,
		coreDNS: coreDNSVersion, coreDNSLibraries: suiteLibraries(),
	})
	for _, tag := range argoTags {
		switch repository, _, _ := strings.Cut(filepath.Base(tag), ":"); repository {
		case "argocd":
			set.Argo = append(set.Argo, b.argo(tag, argoVersion))
		case "redis":
			set.Argo = append(set.Argo,
				b.image("redis", tag, v1.Config{Entrypoint: []string{"redis-server"}}, b.sharedLayer()))
		default:
			return Set{}, fmt.Errorf("cannot build %s, which Argo CD %s runs, from source; use IMAGES=published",
				tag, argoVersion)
		}
	}
	return set, nil
}

type controlPlaneVersions struct {
	pauseTag, etcd, coreDNS string
	coreDNSLibraries        libraries
}

func (b builder) controlPlane(versions controlPlaneVersions) []Image {
	list := []Image{
		b.image("pause", versions.pauseTag, v1.Config{Entrypoint: []string{"catatonit", "-P"}, User: "65535:65535"},
			b.sharedLayer()),
		b.image("etcd", "registry.k8s.io/etcd:3.6.5-0", v1.Config{}, b.sharedLayer(),
			b.goLayer("etcd", etcdModule, versions.etcd, "", nil)),
		b.image("coredns", "registry.k8s.io/coredns/coredns:v1.12.1", v1.Config{Entrypoint: []string{"coredns"}},
			b.sharedLayer(), b.goLayer("coredns", coreDNSModule, versions.coreDNS, embedded("coredns-main.go.txt"),
				versions.coreDNSLibraries)),
	}
	for _, program := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"} {
		list = append(list, b.image(program, "registry.k8s.io/"+program+":"+Kubernetes, v1.Config{}, b.sharedLayer(),
			b.kubernetesLayer(program)))
	}
	return list
}

func (b builder) node() Image {
	script := embedded("node.sh")
	files := cache.Recipe{
		Key:   cache.Key("node-layer", script, kindVersion, Kubernetes, pauseTag),
		Doing: "collecting the node's files",
		Quiet: true,
		Build: func(ctx context.Context, out, scratch string) error {
			kind, err := toolchain.GoModuleDir(ctx, kindModule, kindVersion, scratch)
			if err != nil {
				return err
			}
			programs, err := b.store.Get(ctx, kubernetesPrograms())
			if err != nil {
				return err
			}
			return scriptedLayer(ctx, out, scratch, script, "KIND="+kind, "PROGRAMS="+programs,
				"KUBERNETES="+Kubernetes, "PAUSE="+pauseTag)
		},
	}
	return b.image("node", "localhost/argohealth-node:"+Kubernetes, nodeConfig, b.debianLayer("node", nodePackages),
		files)
}

// image stacks the layers that the recipes write.
func (b builder) image(label, tag string, config v1.Config, layers ...cache.Recipe) Image {
	inputs := []string{tag, runtime.GOARCH, fmt.Sprint(config.Entrypoint, config.Env, config.User, config.WorkingDir,
		config.StopSignal)}
	for _, layer := range layers {
		inputs = append(inputs, layer.Key)
	}
	return Image{Tag: tag, store: b.store, recipe: cache.Recipe{
		Key:   cache.Key("image-"+label, inputs...),
		Doing: "building the " + label + " image",
		Quiet: true,
		Build: func(ctx context.Context, out, _ string) error {
			facts := Facts{Name: tag}
			var files []string
			// The top layer comes first: it is the one that can be refused, and the slow one.
			for _, layer := range slices.Backward(layers) {
				dir, err := b.store.Get(ctx, layer)
				if err != nil {
					return err
				}
				files = slices.Insert(files, 0, filepath.Join(dir, layerFile))
				if engine, err := os.ReadFile(filepath.Join(dir, argoEngineFile)); err == nil {
					facts.ArgoEngine = string(engine)
				}
			}
			return assemble(out, runtime.GOARCH, facts, config, files...)
		},
	}}
}

func (b builder) sharedLayer() cache.Recipe { return b.debianLayer("shared", sharedPackages) }

func (b builder) debianLayer(label string, packages []string) cache.Recipe {
	return cache.Recipe{
		Key:   cache.Key("debian-"+label, append([]string{toolchain.DebianSuite, runtime.GOARCH}, packages...)...),
		Doing: "bootstrapping the " + label + " Debian system",
		Build: func(ctx context.Context, out, scratch string) error {
			return toolchain.BootstrapDebian(ctx, b.log, filepath.Join(out, layerFile), scratch, packages)
		},
	}
}

const installProgram = `install -D "$PROGRAM" -t usr/local/bin`

func (b builder) kubernetesLayer(program string) cache.Recipe {
	return cache.Recipe{
		Key:   cache.Key(program+"-layer", kubernetesPrograms().Key),
		Doing: "packing " + program,
		Quiet: true,
		Build: func(ctx context.Context, out, scratch string) error {
			programs, err := b.store.Get(ctx, kubernetesPrograms())
			if err != nil {
				return err
			}
			return scriptedLayer(ctx, out, scratch, installProgram, "PROGRAM="+filepath.Join(programs, program))
		},
	}
}

// goLayer compiles a module's own main package or, if there is one, mainSource against the module.
func (b builder) goLayer(program, module, version, mainSource string, shared libraries) cache.Recipe {
	return cache.Recipe{
		Key:   cache.Key(program+"-layer", module, version, mainSource, fmt.Sprint(shared), runtime.GOARCH),
		Doing: "compiling " + program + " " + version,
		Build: func(ctx context.Context, out, scratch string) error {
			dir, err := toolchain.GoModuleDir(ctx, module, version, scratch)
			if err != nil {
				return err
			}
			goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
			if err != nil {
				return err
			}
			newer, err := shared.newerThanThoseOf(goMod)
			if err != nil {
				return err
			}
			files := map[string]string{"go.mod": requiring(module, version) + newer}
			mainPackage := module
			if mainSource != "" {
				mainPackage, files["main.go"] = ".", mainSource
			}
			binary := filepath.Join(scratch, program)
			if err := compile(ctx, scratch, files, mainPackage, "", binary); err != nil {
				return err
			}
			return scriptedLayer(ctx, out, scratch, installProgram, "PROGRAM="+binary)
		},
	}
}

func compile(
	ctx context.Context, scratch string, files map[string]string, mainPackage, linkerFlags, binary string,
) error {
	if err := writeFiles(scratch, files); err != nil {
		return err
	}
	return toolchain.GoBuild(ctx, scratch, mainPackage, linkerFlags, binary)
}

// requiring is the go.mod of a module that exists to build another.
func requiring(module, version string) string {
	return fmt.Sprintf("module build\ngo 1.27\nrequire %s %s\n", module, version)
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// scriptedLayer runs a script in an empty directory, and packs what it leaves there.
func scriptedLayer(ctx context.Context, out, scratch, script string, env ...string) error {
	cmd := process.Command(ctx, "sh", "-euc",
		"umask 022\nmkdir root\ncd root\n"+script+"\ntar --create --numeric-owner --file \"$LAYER\" .")
	cmd.Dir = scratch
	cmd.Env = append(append(os.Environ(), "LAYER="+filepath.Join(out, layerFile)), env...)
	return process.Run(cmd)
}

func embedded(name string) string {
	content, err := manifests.Files.ReadFile("images/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}
