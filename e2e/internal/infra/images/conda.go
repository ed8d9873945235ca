package images

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/infra/cache"
)

var errNoMicromamba = errors.New("images from source need micromamba, which is not on PATH: " +
	"install it as https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html describes, " +
	"or use IMAGES=published")

func kubernetesPrograms() cache.Recipe {
	version := strings.TrimPrefix(Kubernetes, "v")
	return condaPrograms([]string{"kubernetes-server=" + version, "kubernetes-client=" + version},
		"kubeadm", "kubectl", "kubelet", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy")
}

// condaPrograms copies programs out of conda-forge packages.
func condaPrograms(packages []string, programs ...string) cache.Recipe {
	return cache.Recipe{
		Key: cache.Key("conda-"+programs[0], runtime.GOARCH, strings.Join(packages, " "),
			strings.Join(programs, " ")),
		Doing: "fetching " + strings.Join(packages, " and ") + " from conda-forge",
		Build: func(ctx context.Context, out, scratch string) error {
			if _, err := exec.LookPath("micromamba"); err != nil {
				return errNoMicromamba
			}
			prefix := filepath.Join(scratch, "prefix")
			create := process.Command(ctx, "micromamba", append([]string{
				"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge",
			}, packages...)...)
			// A package cache of its own cannot be spoilt by an interruption, or locked by another run.
			create.Env = append(os.Environ(), "CONDA_PKGS_DIRS="+filepath.Join(scratch, "packages"), "TMPDIR="+scratch)
			if err := process.Run(create); err != nil {
				return err
			}
			copyOut := process.Command(ctx, "cp",
				append([]string{"--dereference", "--target-directory", out}, programs...)...)
			copyOut.Dir = filepath.Join(prefix, "bin")
			return process.Run(copyOut)
		},
	}
}
