// Package action_test runs the step of .github/actions/lint as a runner would, against a release that .ci/dist packed
// and a loopback server publishes.
package action_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

const (
	repository = "example/argohealth"
	version    = "v1.2.3"
	archive    = "argohealth_" + version + "_linux_amd64.tar.gz"
	// echo stands for argohealth where only its arguments matter.
	echo = `printf '%s\n' "$@"; exit "${STATUS:-0}"`
)

var root, _ = filepath.Abs("../../..")

type metadata struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

// runner is a job that has checked out workspace, and uses the action at ref.
type runner struct {
	Gomega
	dist, workspace, temp, ref string
	env                        []string
}

type inputs map[string]string

func writeFiles(g Gomega, dir string, files map[string]string) {
	for name, content := range files {
		path := filepath.Join(dir, name)
		g.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		g.Expect(os.WriteFile(path, []byte(content), 0o755)).To(Succeed())
	}
}

// pack runs .ci/dist with a script in place of what it would compile, and returns the folder of the release.
func pack(t *testing.T, script string) string {
	g, dir := NewWithT(t), t.TempDir()
	const sh = "#!/bin/sh\n"
	writeFiles(g, dir, map[string]string{
		"program": sh + script, ".ci/build": sh + `cp program "$1"`, ".ci/version": sh + "echo " + version,
		"bin/argohealth": sh, "bin/go": sh + `while [ "$1" != -o ]; do shift; done; touch "$2"`,
	})
	for _, name := range []string{"README.md", "docs", "lua", "manifests"} {
		g.Expect(os.Symlink(filepath.Join(root, name), filepath.Join(dir, name))).To(Succeed())
	}
	cmd := exec.Command(filepath.Join(root, ".ci/dist"))
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH")}
	output, err := cmd.CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), string(output))
	return filepath.Join(dir, "dist")
}

func newRunner(t *testing.T, script string) *runner {
	r := &runner{Gomega: NewWithT(t), dist: pack(t, script), workspace: t.TempDir(), temp: t.TempDir(), ref: version}
	// GitHub answers for a release's file with a redirect.
	mux := http.NewServeMux()
	const download = "/" + repository + "/releases/download/" + version + "/{file}"
	mux.HandleFunc(download, func(w http.ResponseWriter, q *http.Request) {
		http.Redirect(w, q, "/assets/"+q.PathValue("file"), http.StatusFound)
	})
	mux.Handle("/assets/", http.StripPrefix("/assets/", http.FileServer(http.Dir(r.dist))))
	mux.HandleFunc("/example/refusing/", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	})
	server := httptest.NewTLSServer(mux)
	t.Cleanup(server.Close)
	home := t.TempDir()
	writeFiles(r, home, map[string]string{
		"ca.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})),
	})
	r.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "CURL_CA_BUNDLE=" + filepath.Join(home, "ca.pem"),
		"GITHUB_SERVER_URL=" + server.URL, "GITHUB_ACTION_PATH=" + filepath.Join(root, ".github/actions/lint"),
		"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP=" + r.temp,
	}
	return r
}

var expression = regexp.MustCompile(`^\$\{\{ (\S+)(?: \|\| (\S+))? \}\}$`)

// run returns the step's exit code and output.
func (r *runner) run(with inputs) (int, string) {
	text, err := os.ReadFile(filepath.Join(root, ".github/actions/lint/action.yml"))
	r.Expect(err).NotTo(HaveOccurred())
	var action metadata
	r.Expect(yaml.Unmarshal(text, &action)).To(Succeed())
	r.Expect(action.Runs.Steps).To(HaveLen(1))
	step := action.Runs.Steps[0]
	r.Expect(step.Run).NotTo(ContainSubstring("${{"), "an expression there would become shell code")

	contexts := map[string]string{"github.action_ref": r.ref, "github.action_repository": repository}
	for name, input := range action.Inputs {
		contexts["inputs."+name] = input.Default
	}
	for name, value := range with {
		r.Expect(action.Inputs).To(HaveKey(name))
		contexts["inputs."+name] = value
	}
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	cmd.Dir, cmd.Env = r.workspace, r.env
	for name, value := range step.Env {
		r.Expect(value).To(MatchRegexp(expression.String()))
		operands := expression.FindStringSubmatch(value)
		cmd.Env = append(cmd.Env, name+"="+cmp.Or(contexts[operands[1]], contexts[operands[2]]))
	}
	output, _ := cmd.CombinedOutput()
	r.Expect(os.ReadDir(r.temp)).To(BeEmpty())
	return cmd.ProcessState.ExitCode(), string(output)
}

// lints expects argohealth to run, with these arguments after those that it always gets.
func (r *runner) lints(with inputs, args ...string) {
	code, output := r.run(with)
	r.Expect(output).To(Equal("lint\n-o\ngithub\n" + strings.Join(args, "\n") + "\n"))
	r.Expect(code).To(BeZero())
}

// refuses expects one annotation, and so nothing from argohealth.
func (r *runner) refuses(with inputs, wantCode int, cause string) {
	code, output := r.run(with)
	r.Expect(output).To(And(MatchRegexp(`^::error title=argohealth::.*\n$`), ContainSubstring(cause)), "%q", with)
	r.Expect(code).To(Equal(wantCode), output)
}

func TestAGoodArchiveRuns(t *testing.T) {
	r := newRunner(t, echo)
	r.lints(nil, "--", ".")
	r.lints(inputs{"strict": "true", "paths": "argocd\r\n\n  my checks  \n"}, "--strict", "--", "argocd", "my checks")
	for _, status := range []int{1, 2} {
		r.env = append(r.env, fmt.Sprint("STATUS=", status))
		code, _ := r.run(nil)
		r.Expect(code).To(Equal(status))
	}
}

func TestEachPlatformGetsItsArchive(t *testing.T) {
	r := newRunner(t, echo)
	for platform, runner := range map[string][]string{
		"linux_amd64": {"Linux", "X64"}, "linux_arm64": {"Linux", "ARM64"},
		"darwin_amd64": {"macOS", "X64"}, "darwin_arm64": {"macOS", "ARM64"},
	} {
		r.env = append(r.env, "RUNNER_OS="+runner[0], "RUNNER_ARCH="+runner[1])
		r.lints(nil, "--", ".")
		r.Expect(os.Remove(filepath.Join(r.dist, "argohealth_"+version+"_"+platform+".tar.gz"))).To(Succeed())
		r.refuses(nil, 2, platform+".tar.gz does not exist")
	}
	r.env = append(r.env, "RUNNER_OS=Windows")
	r.refuses(nil, 3, "no release for Windows")
}

func TestABadChecksumRunsNothing(t *testing.T) {
	r := newRunner(t, echo)
	content, err := os.ReadFile(filepath.Join(r.dist, archive))
	r.Expect(err).NotTo(HaveOccurred())
	pinned := inputs{"sha256": fmt.Sprintf("%x", sha256.Sum256(content))}
	r.lints(pinned, "--", ".")

	other := pack(t, "echo another build")
	r.Expect(os.Rename(filepath.Join(other, archive), filepath.Join(r.dist, archive))).To(Succeed())
	r.refuses(nil, 3, "was not run: its SHA-256 is")
	r.Expect(os.Rename(filepath.Join(other, "checksums.txt"), filepath.Join(r.dist, "checksums.txt"))).To(Succeed())
	r.refuses(pinned, 3, "and should be "+pinned["sha256"])
	writeFiles(r, r.dist, map[string]string{"checksums.txt": ""})
	r.refuses(nil, 3, "does not list "+archive)
}

func TestAMissingRelease(t *testing.T) {
	r := newRunner(t, echo)
	r.refuses(inputs{"version": "v9.9.9"}, 2, "Is v9.9.9 a published release of "+repository)
	r.refuses(inputs{"repository": "example/refusing"}, 3, "HTTP status 403")
	for _, r.ref = range []string{"main", strings.Repeat("a", 40), ""} {
		r.refuses(nil, 2, "Set the input 'version'")
		r.lints(inputs{"version": version}, "--", ".")
	}
}

func TestInputsStayText(t *testing.T) {
	r := newRunner(t, echo)
	writeFiles(r, r.workspace, map[string]string{"values.yaml": ""})
	paths := []string{`$(touch ran) "; touch ran; '` + "`touch ran`", "--strict", "END", "*", `a\b $HOME`}
	r.lints(inputs{"paths": strings.Join(paths, "\n")}, append([]string{"--"}, paths...)...)
	for _, name := range []string{"version", "repository", "sha256", "strict"} {
		for _, value := range []string{"v1/$(touch ran)", "v1\n::warning::obeyed", "../..", "yes"} {
			r.refuses(inputs{name: value}, 2, "input '"+name+"'")
		}
	}
	r.refuses(inputs{"paths": " \n"}, 2, "'paths' is empty")
	r.Expect(os.ReadDir(r.workspace)).To(HaveLen(1))
}

// The example is that of docs/pull-requests.md, so the page stays true.
func TestTheManualsPullRequest(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "argohealth")
	built, err := exec.Command("go", "build", "-o", binary, "argohealth/e2e/cmd/argohealth").CombinedOutput()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), string(built))
	r := newRunner(t, `exec "$ARGOHEALTH" "$@"`)
	r.env = append(r.env, "ARGOHEALTH="+binary)
	expect := func(with inputs, wantCode int, pattern string) {
		code, output := r.run(with)
		r.Expect(output).To(MatchRegexp("(?m)" + pattern))
		r.Expect(code).To(Equal(wantCode), output)
	}
	expect(nil, 2, "nothing was linted")

	manual, err := os.ReadFile(filepath.Join(root, "docs/pull-requests.md"))
	r.Expect(err).NotTo(HaveOccurred())
	values := regexp.MustCompile("(?m)^configs:[^`]*").FindString(string(manual))
	writeFiles(r, r.workspace, map[string]string{"argocd/values.yaml": values})
	expect(nil, 1, "^::error file=argocd/values.yaml,line=4,title=crash ")

	writeFiles(r, r.workspace, map[string]string{
		"argocd/values.yaml": strings.Replace(values, "if obj.status.", "if obj.status and obj.status.", 1),
	})
	expect(nil, 0, "^::warning file=argocd/values.yaml,line=5,title=stale-generation ")
	expect(inputs{"strict": "true", "paths": "argocd"}, 1, "^::error file=argocd/values.yaml,line=5,")
	expect(inputs{"paths": "absent"}, 2, "absent: no such file")
}
