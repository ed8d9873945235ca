package cli

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	argoflags "github.com/argoproj/argo-cd/v3/util/config"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/operate/verify"
)

const verifyToken = "a-secret-token"

// isolateVerify hides every kubeconfig and Argo CD server that the machine may have.
func isolateVerify(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("KUBECONFIG", filepath.Join(home, "absent"))
	for _, name := range []string{
		"KUBERNETES_SERVICE_HOST", "KUBERNETES_MASTER", "ARGOCD_SERVER", "ARGOCD_AUTH_TOKEN", "ARGOCD_OPTS",
	} {
		t.Setenv(name, "")
	}
	NewWithT(t).Expect(argoflags.LoadFlags()).To(Succeed())
}

func runVerify(t *testing.T, args ...string) (code exit.Code, stdout, stderr string) {
	var out, errOut strings.Builder
	code = Execute(t.Context(), append([]string{"verify"}, args...), nil, &out, &errOut)
	NewWithT(t).Expect(out.String() + errOut.String()).NotTo(ContainSubstring(verifyToken))
	return code, out.String(), errOut.String()
}

// serveVerifyCluster returns the flags for a right installation. It allows only what docs/operating.md grants.
func serveVerifyCluster(t *testing.T) (*httptest.Server, []string) {
	g := NewWithT(t)
	data, err := argocm.Data(argocm.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	settings, err := json.Marshal(data)
	g.Expect(err).NotTo(HaveOccurred())
	bodies := map[string]string{
		"/api/v1/namespaces/argocd/configmaps/argocd-cm": `{"apiVersion": "v1", "kind": "ConfigMap",
			"metadata": {"labels": {"app.kubernetes.io/part-of": "argocd"}}, "data": ` + string(settings) + `}`,
		"/api/v1/namespaces/bridge/pods": `{"apiVersion": "v1", "kind": "PodList", "items": [{
			"metadata": {"namespace": "bridge", "name": "w", "uid": "w", "resourceVersion": "1",
				"labels": {"app.kubernetes.io/managed-by": "bridge-orchestrator",
					"bridge.role": "session", "bridge.worker_id": "w"}},
			"spec": {"restartPolicy": "Never", "containers": [{"name": "worker", "readinessProbe": {}}]},
			"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}]}`,
		"/apis/argoproj.io/v1alpha1/namespaces/argocd/applications": `{
			"apiVersion": "argoproj.io/v1alpha1", "kind": "ApplicationList", "items": [
			{"metadata": {"namespace": "argocd", "name": "bridge"},
				"spec": {"destination": {"namespace": "bridge"}}}]}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, allowed := bodies[r.URL.Path]
		if !allowed || r.Method != http.MethodGet || r.URL.Query().Has("watch") {
			http.Error(w, "forbidden", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	g.Expect(os.WriteFile(kubeconfig, fmt.Appendf(nil,
		"clusters: [{name: c, cluster: {server: %q}}]\ncontexts: [{name: test, context: {cluster: c}}]\n",
		server.URL), 0o600)).To(Succeed())
	return server,
		slices.Clip([]string{"--kubeconfig", kubeconfig, "--context", "test", "--bridge-namespace", "bridge"})
}

// serveVerifyTree speaks gRPC-web over TLS, as a proxy in front of Argo CD does.
func serveVerifyTree(t *testing.T) *httptest.Server {
	tree, err := (&v1alpha1.ApplicationTree{Nodes: []v1alpha1.ResourceNode{
		{UID: "w", ResourceVersion: "1", Health: &v1alpha1.HealthStatus{
			Status: "Progressing",
		}},
	}}).Marshal()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/application.ApplicationService/ResourceTree" || r.Header.Get("token") != verifyToken {
			http.NotFound(w, r)
			return
		}
		const endOfStream = "\x80\x00\x00\x00\x00"
		fmt.Fprintf(w, "\x00%s%s%s", binary.BigEndian.AppendUint32(nil, uint32(len(tree))), tree, endOfStream)
	}))
	server.EnableHTTP2 = true
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestVerifyVerdicts(t *testing.T) {
	g := NewWithT(t)
	isolateVerify(t)
	_, flags := serveVerifyCluster(t)

	code, stdout, stderr := runVerify(t, append(flags, "--role", "session")...)
	g.Expect(code).To(Equal(exit.Conformant), stderr)
	g.Expect(stdout).To(MatchRegexp(`(?s)annotation.*session +ready +Healthy +Healthy.*session +1/1.*OK`))

	t.Setenv("ARGOCD_SERVER", serveVerifyTree(t).Listener.Addr().String())
	t.Setenv("ARGOCD_AUTH_TOKEN", verifyToken)
	code, stdout, stderr = runVerify(t, append(flags, "--grpc-web", "--insecure", "-o", "json")...)
	g.Expect(code).To(Equal(exit.NotConformant), stderr)
	var diagnosis verify.Diagnosis
	g.Expect(json.Unmarshal([]byte(stdout), &diagnosis)).To(Succeed())
	g.Expect(diagnosis.Findings).
		To(ConsistOf(HaveField("Cause", verify.EmptyPool), HaveField("Cause", verify.StaleTree)))

	_, stdout, _ = runVerify(t, "--help")
	g.Expect(stdout).To(ContainSubstring("--auth-token"))
}

func TestVerifyWithoutAVerdict(t *testing.T) {
	g := NewWithT(t)
	isolateVerify(t)
	cluster, flags := serveVerifyCluster(t)
	untrusted := serveVerifyTree(t).Listener.Addr().String()
	expect := func(want exit.Code, cause string, args ...string) {
		code, stdout, stderr := runVerify(t, args...)
		g.Expect(stderr).To(And(ContainSubstring(cause), Not(ContainSubstring(untrusted))))
		g.Expect(code).To(Equal(want), cause)
		g.Expect(stdout).To(BeEmpty())
	}
	expect(exit.BadInput, "choose text or json", "-o", "xml")
	expect(exit.BadInput, "--kubeconfig is empty", "--kubeconfig", "")
	expect(exit.BadInput, "needs --server", "--auth-token", verifyToken)
	expect(exit.BadInput, "not a URL", "--server", "https://me:"+verifyToken+"@"+untrusted)
	expect(exit.Environment, "no cluster")
	expect(exit.Environment, "no cluster", append(flags, "--context", "other")...)
	expect(exit.Environment, "no permission", append(flags, "-n", "other")...)
	expect(exit.Environment, "certificate", append(flags, "--server", untrusted, "--auth-token", verifyToken)...)
	cluster.Close()
	expect(exit.Environment, "cannot reach the cluster", flags...)
}
