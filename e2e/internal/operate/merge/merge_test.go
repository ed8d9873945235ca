package merge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/workload"
	"argohealth/lua"
)

const ownersCheck = `return { status = "Suspended", message = "owner" }`

func fixtures(tb testing.TB, folder string) map[string][]byte {
	g := NewWithT(tb)
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*"))
	g.Expect(paths, err).NotTo(BeEmpty())
	files := map[string][]byte{}
	for _, path := range paths {
		files[filepath.Base(path)], err = os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
	}
	return files
}

func mustMerge(g Gomega, content []byte) Result {
	result, err := File("argocd.yaml", bytes.NewReader(content), argocm.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	return result
}

func read(g Gomega, content []byte) (target, map[string]string) {
	documents, err := input.Documents("", content)
	g.Expect(err).NotTo(HaveOccurred())
	target, err := findTarget(documents)
	g.Expect(err).NotTo(HaveOccurred())
	data, err := target.data()
	g.Expect(err).NotTo(HaveOccurred())
	return target, data
}

// readyPods returns the health of a ready worker, and of a ready Pod that is none.
func readyPods(g Gomega, data map[string]string) []health.HealthStatusCode {
	evaluator, err := evaluate.New(data)
	g.Expect(err).NotTo(HaveOccurred())
	return []health.HealthStatusCode{
		evaluator.Health(readySample.pod(workload.Default().Selector())).Status,
		evaluator.Health(readySample.pod(nil)).Status,
	}
}

func isSubsequence(part, whole []byte) bool {
	for _, b := range part {
		at := bytes.IndexByte(whole, b)
		if at < 0 {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}

func TestEachKindOfFile(t *testing.T) {
	paths := map[string]string{
		"values-umbrella.yaml": "argo-cd.configs.cm", "values-aliased-dependency.yaml": "gitops.configs.cm",
		"values-without-configs.yaml": "configs.cm",
	}
	notices := map[string]string{
		"dead-key.yaml": "never matches resource.customizations.health.v1_Pod: a core kind has no group, " +
			"so the key is resource.customizations.health.Pod",
		"owner-legacy-block.yaml": `under "Pod" in resource.customizations is copied`,
		"owner-wildcard.yaml":     `under "*" in resource.customizations is copied`,
	}
	for name, content := range fixtures(t, "merged") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			result := mustMerge(g, content)
			target, after := read(g, result.Content)
			g.Expect(strings.Join(target.path, ".")).To(Equal(cmp.Or(paths[name], "data")))
			g.Expect(result.Notices).To(ContainElement(ContainSubstring(notices[name])))

			other := health.HealthStatusProgressing
			if strings.HasPrefix(name, "owner-") {
				other = health.HealthStatusSuspended
			}
			g.Expect(readyPods(g, after)).To(HaveExactElements(health.HealthStatusHealthy, other))
			g.Expect(after[argocm.TrackingKey]).To(HavePrefix("annotation"))

			_, before := read(g, content)
			delete(before, argocm.PodKey)
			for key, value := range before {
				g.Expect(after).To(HaveKeyWithValue(key, value))
			}
			if strings.HasSuffix(name, ".json") {
				g.Expect(json.Valid(result.Content)).To(BeTrue())
			} else {
				g.Expect(isSubsequence(content, result.Content)).To(BeTrue(), "bytes were removed:\n%s", result.Content)
			}
			g.Expect(mustMerge(g, result.Content).Changed()).To(BeFalse())
		})
	}
}

func TestRefusals(t *testing.T) {
	files := fixtures(t, "refused")
	files["latin-1"] = []byte("# error: not UTF-8\ndata: {a: \xe9}")
	files["empty"] = []byte("# error: holds nothing\n")
	files["huge"] = append([]byte("# error: larger than the limit\n"), make([]byte, input.MaxBytes)...)
	files["deep"] = []byte("# error: nested deeper\ndata: " + strings.Repeat("[", 200) + strings.Repeat("]", 200))
	for name, content := range files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			cause, _, _ := strings.Cut(strings.TrimPrefix(string(content), "# error: "), "\n")
			_, err := File(name, bytes.NewReader(content), argocm.Options{})
			g.Expect(err).To(MatchError(And(HavePrefix(name+": "), ContainSubstring(cause))))
			g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
		})
	}
}

func TestEncodingAndLineEndsSurvive(t *testing.T) {
	g := NewWithT(t)
	clean := fixtures(t, "merged")["owner-split-key.yaml"]
	merged := mustMerge(g, clean).Content
	for name, save := range map[string]func([]byte) ([]byte, error){
		"CRLF": func(text []byte) ([]byte, error) {
			return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), nil
		},
		"BOM":      unicode.UTF8BOM.NewEncoder().Bytes,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes,
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes,
	} {
		saved, err := save(clean)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(save(merged)).To(Equal(mustMerge(g, saved).Content), name)
	}
}

func TestOurKeysBecomeStringsAndATrackingChangeIsAnnounced(t *testing.T) {
	g := NewWithT(t)
	result := mustMerge(g, []byte("configs:\n  cm:\n    application.resourceTrackingMethod: label # since 2021\n"+
		"    resource.customizations.useOpenLibs.Pod: true\n"))
	g.Expect(string(result.Content)).To(HavePrefix(
		"configs:\n  cm:\n    application.resourceTrackingMethod: \"annotation\" # since 2021\n" +
			"    resource.customizations.useOpenLibs.Pod: \"true\"\n"))
	g.Expect(result.Notices).To(ConsistOf(MatchRegexp("from label to annotation.*OutOfSync")))
}

func TestANewerVersionReplacesOurBlockOnly(t *testing.T) {
	g := NewWithT(t)
	const above, below = "-- the owner's heading\n", "\n" + ownersCheck
	older := argocm.BeginRules + "\ndo local version = 0 end\n" + argocm.EndRules + "\n"
	current, err := argocm.SplitRules(lua.PodHealth)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(Data(map[string]string{argocm.PodKey: above + older + below}, argocm.Options{})).To(Equal(
		map[string]string{argocm.PodKey: above + current.Block + below, argocm.TrackingKey: "annotation"}))
}

func TestAForeignCheckAnswersForWorkersOnly(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	foreign := argocm.Options{HealthLua: `return { status = string.format("%s", "Healthy") } -- no newline`}
	for _, c := range []struct {
		existing map[string]string
		other    health.HealthStatusCode
	}{
		{nil, health.HealthStatusHealthy},
		{map[string]string{argocm.PodKey: ownersCheck}, health.HealthStatusSuspended},
	} {
		merged, err := Data(c.existing, foreign)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(readyPods(g, merged)).To(HaveExactElements(health.HealthStatusHealthy, c.other))
		g.Expect(Data(merged, foreign)).To(Equal(merged))
	}
	g.Expect(Data(map[string]string{argocm.PodKey: "if obj.rare and math then return end " + ownersCheck}, foreign)).
		Error().To(
		MatchError(ContainSubstring("could change what the existing Pod check answers")))
	g.Expect(File("f", strings.NewReader("data:"), argocm.Options{HealthLua: ownersCheck})).Error().To(
		MatchError(ContainSubstring(`reports a ready worker as "Suspended"`)))
}

func TestOptInsNeverReplaceTheOwnersCheck(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	ingress := argocm.Options{With: []string{"ingress"}}
	for key, value := range map[string]string{
		"resource.customizations.health.networking.k8s.io_Ingress": ownersCheck,
		argocm.LegacyKey: `"*.k8s.io/*": {health.lua: 'return {}'}`,
	} {
		g.Expect(Data(map[string]string{key: value}, ingress)).Error().
			To(MatchError(ContainSubstring("already holds a check for Ingress")))
	}
	ours, err := argocm.Data(argocm.Options{With: []string{"subscription"}})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(Data(ours, argocm.Options{With: []string{"subscription-degraded"}})).
		To(ContainElement(ContainSubstring(`awaitingApproval = "Degraded"`)))
}

func TestReplace(t *testing.T) {
	g := NewWithT(t)
	dir, original := t.TempDir(), []byte("data:\n")
	path, link := filepath.Join(dir, "real.yaml"), filepath.Join(dir, "link.yaml")
	g.Expect(os.WriteFile(path, original, 0o600)).To(Succeed())
	g.Expect(os.Chmod(path, 0o662)).To(Succeed())
	g.Expect(os.Symlink("real.yaml", link)).To(Succeed())

	result := mustMerge(g, original)
	g.Expect(result.Replace(link)).To(Succeed())
	g.Expect(os.ReadFile(path)).To(Equal(result.Content))
	g.Expect(os.Readlink(link)).To(Equal("real.yaml"))
	g.Expect(os.Stat(path)).To(HaveField("Mode()", os.FileMode(0o662)))

	edited := []byte("data: {edited: meanwhile}\n")
	g.Expect(os.WriteFile(path, edited, 0o600)).To(Succeed())
	g.Expect(result.Replace(link)).To(MatchError(ContainSubstring("something else wrote to it")))
	g.Expect(os.ReadFile(path)).To(Equal(edited))
	g.Expect(os.ReadDir(dir)).To(HaveLen(2))
}

func BenchmarkFile(b *testing.B) {
	small := fixtures(b, "merged")["values-umbrella.yaml"]
	large := bytes.NewBuffer(append(bytes.Clone(small), "  extraObjects:\n"...))
	for i := 0; large.Len() < 5<<20; i++ {
		fmt.Fprintf(large, "    - kind: AppProject  # team %d\n      metadata: {name: team-%[1]d}\n      spec:\n"+
			"        sourceRepos: ['https://git.example.com/team-%[1]d/*']\n", i)
	}
	for name, content := range map[string][]byte{"small": small, "5MB": large.Bytes()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustMerge(NewWithT(b), content)
			}
		})
	}
}
