package merge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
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

// merged is a Result for one file.
type merged struct {
	Edited
	Result
}

func mustMerge(g Gomega, content []byte) merged {
	result, err := File(context.Background(), "argocd.yaml", content, argocm.Options{})
	g.Expect(result.Files, err).To(HaveLen(1))
	return merged{result.Files[0], result}
}

func read(g Gomega, content []byte) (*configfile.Source, map[string]string) {
	source, err := inMemory(content).load()
	g.Expect(err).NotTo(HaveOccurred())
	return source, source.Data()
}

func inMemory(content []byte) *workspace {
	return &workspace{files: []Edited{{"argocd.yaml", content, content}}}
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
	// The lines on which the chart's own values begin.
	roots := map[string]int{"values-umbrella.yaml": 4, "values-aliased-dependency.yaml": 4,
		"values-without-configs.yaml": 1}
	notices := map[string]string{
		"owner-legacy-block.yaml": "resource.customizations[Pod] is copied",
		"owner-wildcard.yaml":     "resource.customizations[*] is copied",
	}
	for name, content := range fixtures(t, "merged") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			result := mustMerge(g, content)
			source, after := read(g, result.Content)
			if line, isValues := roots[name]; isValues {
				g.Expect(fmt.Sprint(source)).To(Equal(fmt.Sprintf("%s (from line %d)", configfile.Values, line)))
			}
			g.Expect(strings.Join(result.Notices, "\n")).To(ContainSubstring(notices[name]))
			g.Expect(len(result.Errors) > 0).To(Equal(name == "dead-key.yaml"), "%v", result.Errors)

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
	files["deep"] = []byte("# error: nested deeper\ndata: " + strings.Repeat("[", 200) + strings.Repeat("]", 200))
	for name, content := range files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			cause, _, _ := strings.Cut(strings.TrimPrefix(string(content), "# error: "), "\n")
			_, err := File(t.Context(), name, content, argocm.Options{})
			g.Expect(err).To(MatchError(And(HavePrefix(name+":"), ContainSubstring(cause))))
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
	g.Expect(File(t.Context(), "f", []byte("data:"), argocm.Options{HealthLua: ownersCheck})).Error().To(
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

func TestOfTwoWritersAtOnceNeitherIsLost(t *testing.T) {
	g, path := NewWithT(t), filepath.Join(t.TempDir(), "cm.yaml")
	g.Expect(os.WriteFile(path, []byte("data:\n"), 0o600)).To(Succeed())
	var writers errgroup.Group
	for _, name := range []string{"ingress", "subscription"} {
		writers.Go(func() error {
			_, err := Write(t.Context(), path, argocm.Options{With: []string{name}})
			return err
		})
	}
	g.Expect(writers.Wait()).To(Succeed())
	g.Expect(os.ReadFile(path)).To(And(ContainSubstring("_Ingress:"), ContainSubstring("_Subscription:")))
}

func TestWhatAGivenCheckHasOutsideTheMarkersIsNeverDroppedInSilence(t *testing.T) {
	g, owned := NewWithT(t), []byte("data: {"+argocm.PodKey+": '"+ownersCheck+"'}")
	edited := lua.PodHealth + "-- the team's addition\n"
	g.Expect(File(t.Context(), "f", owned, argocm.Options{HealthLua: edited})).
		To(HaveField("Notices", ContainElement(ContainSubstring("outside the markers, is left out"))))
	g.Expect(File(t.Context(), "f", owned, argocm.Options{HealthLua: "local limit = 3\n" + edited})).Error().
		To(MatchError(ContainSubstring("has code above")))
	g.Expect(Data(map[string]string{argocm.PodKey: lua.PodHealth}, argocm.Options{HealthLua: edited})).
		To(HaveKeyWithValue(argocm.PodKey, edited))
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
