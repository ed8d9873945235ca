package corpus

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
)

// ArgoCustomizations returns the folder of Argo CD's bundled scripts and their fixtures, in the Go module.
func ArgoCustomizations(ctx context.Context) (string, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}",
		"github.com/argoproj/argo-cd/v3").Output()
	return filepath.Join(strings.TrimSpace(string(module)), "resource_customizations"), err
}
