//go:build e2e

package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"text/template"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"argohealth/e2e/internal/argo/argoapi"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/workload"
)

//go:embed chainsaw-test.yaml.tmpl
var chainsawTest string

type chainsawCase struct {
	Name, Role, Course string
	OwnerUID           types.UID
}

// chainsaw runs copies of the table with every test at once, in one namespace, and without deleting anything.
func (b *bench) chainsaw(ctx context.Context, on *node.Node, tables int) (time.Duration, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	kube, err := kubernetes.NewForConfig(on.RESTConfig())
	if err != nil {
		return 0, err
	}
	argo, err := argoapi.Connect(ctx, on.PortForward, kube, suite.DefaultArgoNamespace, on.Claim.Dir)
	if err != nil {
		return 0, err
	}
	owner, err := kube.CoreV1().ConfigMaps(testbed.Fixtures).Get(ctx, "owner", metav1.GetOptions{})
	if err != nil {
		return 0, err
	}
	dir, err := b.writeChainsawTests(tables, owner.UID)
	if err != nil {
		return 0, err
	}
	command := exec.CommandContext(ctx, "chainsaw", "test", dir, "--parallel", strconv.Itoa(6*tables), "--namespace",
		testbed.Fixtures,
		"--skip-delete", "--assert-timeout=3m", "--exec-timeout=3m", "--apply-timeout=3m", "--no-color")
	command.Env = append(os.Environ(), "KUBECONFIG="+on.Kubeconfig(),
		"ARGO_SERVER="+argo.Options.ServerAddr, "ARGO_TOKEN="+argo.Options.AuthToken, "ENGINE="+on.Wrapper(), "NODE="+
			on.NodeName())
	started := time.Now()
	output, err := command.CombinedOutput()
	if err != nil || !bytes.Contains(output, fmt.Appendf(nil, "Passed  tests %d\n", 6*tables)) {
		return 0, errors.Join(fmt.Errorf("chainsaw did not pass:\n%s", process.Tail(output)), err)
	}
	return time.Since(started), nil
}

func (b *bench) writeChainsawTests(tables int, owner types.UID) (string, error) {
	root, err := os.MkdirTemp(b.dir, "chainsaw")
	if err != nil {
		return "", err
	}
	test := template.Must(template.New("test").Parse(chainsawTest))
	var errs []error
	for i := range tables {
		for _, role := range workload.Default().Roles {
			for _, course := range []string{"lifecycle", "failure", "image-error"} {
				c := chainsawCase{fmt.Sprintf("%s-%s-%s-%d", filepath.Base(root), role, course, i), role, course, owner}
				var text bytes.Buffer
				dir := filepath.Join(root, c.Name)
				errs = append(errs, test.Execute(&text, c), os.Mkdir(dir, 0o700),
					os.WriteFile(filepath.Join(dir, "chainsaw-test.yaml"), text.Bytes(), 0o600))
			}
		}
	}
	return root, errors.Join(errs...)
}
