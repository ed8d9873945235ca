//go:build e2e

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/test/corpus"
)

// timed runs a command that must print want.
func timed(command *exec.Cmd, want string) (time.Duration, error) {
	started := time.Now()
	output, err := command.CombinedOutput()
	if !bytes.Contains(output, []byte(want)) {
		return 0, errors.Join(fmt.Errorf("%s did not print %q:\n%s", command, want, process.Tail(output)), err)
	}
	return time.Since(started), nil
}

func (b *bench) ours(context.Context) (string, error) { return b.binary, nil }

func (b *bench) file(name string, content []byte) (string, error) {
	path := filepath.Join(b.dir, name)
	return path, os.WriteFile(path, content, 0o600)
}

func (b *bench) eval(build func(context.Context) (string, error)) work {
	return func(ctx context.Context) (time.Duration, error) {
		binary, buildErr := build(ctx)
		patch, patchErr := argocm.Patch(argocm.Options{})
		configuration, writeErr := b.file("patch.json", patch)
		pod, err := b.file("pod.yaml", corpus.File(corpus.YAMLDocuments, 1))
		if err := errors.Join(buildErr, patchErr, writeErr, err); err != nil {
			return 0, err
		}
		return timed(exec.CommandContext(ctx, binary, "eval", "--argocd-cm", configuration, pod), "Worker is ready")
	}
}

// bundledScripts returns the path of each within Argo CD's folder of them.
func bundledScripts() []string {
	scripts, _ := fs.Glob(evaluate.BundledFiles, "*/*/health.lua") // the pattern is valid
	return scripts
}

func (b *bench) lint(ctx context.Context) (time.Duration, error) {
	tree := filepath.Join(b.dir, "scripts")
	for _, path := range bundledScripts() {
		script, err := fs.ReadFile(evaluate.BundledFiles, path)
		if err := errors.Join(err, os.MkdirAll(filepath.Join(tree, filepath.Dir(path)), 0o700),
			os.WriteFile(filepath.Join(tree, path), script, 0o600)); err != nil {
			return 0, err
		}
	}
	return timed(exec.CommandContext(ctx, b.binary, "lint", tree), fmt.Sprintf("in %d scripts", len(bundledScripts())))
}

// argocdOnEachScript gives each script one object, where lint makes hundreds.
func (b *bench) argocdOnEachScript(ctx context.Context) (total time.Duration, _ error) {
	object, err := b.file("object.yaml", []byte("{apiVersion: example.com/v1, kind: Example, metadata: {name: a}}"))
	if err != nil {
		return 0, err
	}
	for _, path := range bundledScripts() {
		script, readErr := fs.ReadFile(evaluate.BundledFiles, path)
		configMap, encodeErr := json.Marshal(corev1apply.ConfigMap(argocm.ConfigMapName, "").WithData(map[string]string{
			"resource.customizations.health.example.com_Example":      string(script),
			"resource.customizations.useOpenLibs.example.com_Example": "true",
		}))
		configuration, err := b.file("argocd-cm.json", configMap)
		if err := errors.Join(readErr, encodeErr, err); err != nil {
			return 0, err
		}
		call := exec.CommandContext(ctx, "argocd", "admin", "settings", "resource-overrides", "health", object,
			"--argocd-cm-path", configuration)
		call.Env = []string{"HOME=" + b.dir} // away from the user's kubeconfig
		started := time.Now()
		// A script that crashes on the object has been run too.
		if output, err := call.CombinedOutput(); !scriptRan.Match(output) {
			return 0, errors.Join(fmt.Errorf("argocd did not run %s:\n%s", path, process.Tail(output)), err)
		}
		total += time.Since(started)
	}
	return total, nil
}

var scriptRan = regexp.MustCompile(`STATUS:|string(>|\\u003e):\d+`)
