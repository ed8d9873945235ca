package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	kind "sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"argohealth/e2e/internal/base/process"
)

// KindRole is the argument that makes this program call ServeKind. kind finds the engine's command on PATH and nowhere
// else, so it runs in a child process whose PATH starts with the cluster's wrapper.
const KindRole = "--serve-kind"

// KindRequest is one call of kind: it creates the cluster from Config, exports its logs to LogDir, or else deletes it.
type KindRequest struct {
	Config    []byte
	NodeImage string
	// NodeOnly stops the creation before Kubernetes is set up.
	NodeOnly bool
	LogDir   string
}

type kindCall struct {
	KindRequest
	Engine           Type
	Name, Kubeconfig string
}

// Kubeconfig is the path of the cluster's private kubeconfig.
func (e Engine) Kubeconfig() string { return filepath.Join(e.Claim.Dir, "kubeconfig") }

// Kind calls kind, as a library, on this engine. Cancelling ctx stops the cluster under it, and lets the wrapper
// finish: killed half-way, it could leave a node behind.
func (e Engine) Kind(ctx context.Context, request KindRequest) error {
	if strings.ContainsRune(e.Wrapper(), os.PathListSeparator) {
		return fmt.Errorf("%s cannot go on PATH: set ARGOHEALTH_CACHE to a directory without a colon", e.Claim.Dir)
	}
	call, err := json.Marshal(kindCall{request, e.Type, e.Claim.Name, e.Kubeconfig()})
	if err != nil {
		return err
	}
	child := process.Self(KindRole, "PATH="+filepath.Dir(e.Wrapper())+":"+os.Getenv("PATH"))
	child.Stdin = bytes.NewReader(call)
	done := make(chan error, 1)
	go func() { done <- process.Run(child) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		err := e.Claim.Stop()
		<-done //nolint:errcheck // the child was stopped, so its own error says nothing
		return errors.Join(context.Cause(ctx), err)
	}
}

// ServeKind is the child's side of Kind.
func ServeKind(in io.Reader, _ io.Writer) error {
	var call kindCall
	err := json.NewDecoder(in).Decode(&call)
	if err != nil {
		return err
	}
	runtime := kind.ProviderWithPodman()
	if call.Engine == Docker {
		runtime = kind.ProviderWithDocker()
	}
	switch provider := kind.NewProvider(runtime); {
	case call.Config != nil:
		err = provider.Create(call.Name, kind.CreateWithRawConfig(call.Config),
			kind.CreateWithNodeImage(call.NodeImage),
			kind.CreateWithKubeconfigPath(call.Kubeconfig), kind.CreateWithRetain(true),
			kind.CreateWithStopBeforeSettingUpKubernetes(call.NodeOnly))
	case call.LogDir != "":
		err = provider.CollectLogs(call.Name, call.LogDir)
	default:
		err = provider.Delete(call.Name, call.Kubeconfig)
	}
	if failed := kindexec.RunErrorForError(err); failed != nil {
		return fmt.Errorf("%w: %s", err, process.Tail(failed.Output))
	}
	return err
}
