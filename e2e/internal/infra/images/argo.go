package images

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

const argoEngineFile = "engine"

var helmMajorPattern = regexp.MustCompile(`(?mi)^helm\d*_version=(\d+)\.`)

func (b builder) argo(tag, version string) Image {
	script := embedded("argocd.sh")
	layer := cache.Recipe{
		Key:   cache.Key("argocd-layer-"+version, script, fmt.Sprint(librariesOfArgo(version)), runtime.GOARCH),
		Doing: "compiling Argo CD " + version,
		Build: func(ctx context.Context, out, scratch string) error {
			module, err := toolchain.GoModuleDir(ctx, argoversion.Module, version, scratch)
			if err != nil {
				return err
			}
			binary := filepath.Join(scratch, "argocd")
			engine, err := compileArgo(ctx, version, module, scratch, binary)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(out, argoEngineFile), []byte(engine), 0o644); err != nil {
				return err
			}
			helm, err := b.helmFor(ctx, module)
			if err != nil {
				return err
			}
			return scriptedLayer(ctx, out, scratch, script, "MODULE="+module, "ARGOCD="+binary, "HELM="+helm)
		},
	}
	config := v1.Config{
		Entrypoint: []string{"/usr/bin/tini", "--"},
		Env: []string{
			"USER=argocd", "HOME=/home/argocd", "ARGOCD_USER_ID=999", "GRPC_ENABLE_TXT_SERVICE_CONFIG=false",
		},
		User:       "999",
		WorkingDir: "/home/argocd",
	}
	return b.image("argocd-"+version, tag, config, b.sharedLayer(), layer)
}

// librariesOfArgo are the suite's for the release that the suite links, which is known to work with them.
// Any other release keeps its own.
func librariesOfArgo(version string) libraries {
	if suiteLibraries()[argoversion.Module] == version {
		return suiteLibraries()
	}
	return nil
}

func compileArgo(ctx context.Context, version, module, scratch, binary string) (engine string, err error) {
	if err := checkModuleIsRelease(version, module); err != nil {
		return "", err
	}
	releaseGoMod, err := os.ReadFile(filepath.Join(module, "go.mod"))
	if err != nil {
		return "", err
	}
	goSum, err := os.ReadFile(filepath.Join(module, "go.sum"))
	if err != nil {
		return "", err
	}
	goMod, engine, err := buildableModule(version, releaseGoMod)
	if err != nil {
		return "", err
	}
	newer, err := librariesOfArgo(version).newerThanThoseOf(releaseGoMod)
	if err != nil {
		return "", err
	}
	stamp := fmt.Sprintf("-X %s/common.version=%s", argoversion.Module, strings.TrimPrefix(version, "v"))
	files := map[string]string{"go.mod": string(goMod) + newer, "go.sum": string(goSum)}
	if err := compile(ctx, scratch, files, argoversion.Module+"/cmd", stamp, binary); err != nil {
		return "", fmt.Errorf("%w\nIf this release does not compile as a Go module, use IMAGES=published", err)
	}
	return engine, nil
}

// helmFor returns a Helm of the major version that the release bundles.
func (b builder) helmFor(ctx context.Context, module string) (string, error) {
	path := filepath.Join(module, "hack", "tool-versions.sh")
	versions, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	major := helmMajorPattern.FindSubmatch(versions)
	if major == nil {
		return "", fmt.Errorf("%s names no Helm version", path)
	}
	dir, err := b.store.Get(ctx, condaPrograms([]string{"kubernetes-helm=" + string(major[1])}, "helm"))
	return filepath.Join(dir, "helm"), err
}
