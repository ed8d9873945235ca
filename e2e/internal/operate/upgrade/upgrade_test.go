package upgrade

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
)

var noon = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

// scripts holds Lua by folder, or by the kinds of an override.
type scripts map[string]string

func released(version string, bundled scripts) Release {
	files := fstest.MapFS{"other.io/Other/health.lua": {Data: []byte(returning("Healthy"))}}
	for folder, text := range bundled {
		files[folder+"/health.lua"] = &fstest.MapFile{Data: []byte(text)}
	}
	return Release{version, files}
}

func returning(status string) string { return fmt.Sprintf("return {status = %q}", status) }

func between(tb testing.TB, from, to Release, overrides scripts) *Upgrade {
	tb.Helper()
	g, block := NewWithT(tb), map[string]scripts{}
	var configuration *evaluate.Evaluator
	if overrides != nil {
		for kinds, text := range overrides {
			block[kinds] = scripts{"health.lua": text}
		}
		legacy, err := yaml.Marshal(block)
		g.Expect(err).NotTo(HaveOccurred())
		configuration, err = evaluate.New(map[string]string{"resource.customizations": string(legacy)})
		g.Expect(err).NotTo(HaveOccurred())
	}
	u, err := New(from, to, configuration, noon)
	g.Expect(err).NotTo(HaveOccurred())
	return u
}

func compare(t *testing.T, u *Upgrade, object string) Object {
	t.Helper()
	compared, err := u.Stream(t.Context(), "the object", strings.NewReader(object))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return compared[0]
}

// told puts both answers and their causes in a line.
func told(o Object) string {
	line := fmt.Sprintf("%s(%s) > %s(%s)", o.From.Status, o.From.Message, o.To.Status, o.To.Message)
	for _, cause := range o.Causes {
		line += " " + cause.Name
	}
	if o.Outcome == NotKnown {
		line += " ?"
	}
	return line
}

const (
	widget  = "{apiVersion: example.com/v1, kind: Widget}"
	service = "{apiVersion: v1, kind: Service}"

	deletion     = `metadata: {deletionTimestamp: "2027-01-02T11:00:00Z", finalizers: [%s]}`
	blocked      = "Progressing(Pending deletion; blocked by finalizers: a, b)"
	pending      = "Progressing(Pending deletion)"
	suspended    = `{type: Suspended, status: "True", message: paused}`
	resumed      = `{type: Suspended, status: "False", message: resumed}`
	able         = `{type: AbleToScale, status: "True", message: able}`
	unable       = `{type: AbleToScale, status: "False", reason: FailedGetScale, message: unable}`
	miscompiling = "local a, b = 1, 2\nif obj.spec then b = nil end\nlocal c = nil\nreturn {status = 'Healthy'}"
)

func deleted(finalizers string) string {
	return fmt.Sprintf("{apiVersion: example.com/v1, kind: Widget, "+deletion+"}", finalizers)
}

func job(conditions string) string {
	return "{apiVersion: batch/v1, kind: Job, status: {conditions: [" + conditions + "]}}"
}

func hpa(version, conditions string) string {
	return "{apiVersion: autoscaling/" + version + ", kind: HorizontalPodAutoscaler, status: {conditions: [" +
		conditions + "]}}"
}

func inactive(reason, since string) string {
	return `{type: ScalingActive, status: "False", message: blind, reason: ` + reason +
		`, lastTransitionTime: "2027-01-02T` + since + `Z"}`
}

func readyPod(annotations string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {annotations: {" + annotations + "}}, spec: {restartPolicy: Never}," +
		` status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}`
}

func TestKnownDifferences(t *testing.T) {
	const ignoring = ignoreRestartPolicyAnnotation + `: "true"`
	forWidgets := func(script string) scripts { return scripts{"example.com/Widget": script} }
	shown := map[string]bool{}
	for _, c := range []struct {
		from, to  string
		overrides scripts
		object    string
		want      string
	}{
		{"v3.0.23", "v3.1.0", forWidgets(`error("no")`), widget,
			"Unknown(<string>:1: no\nstack traceback: …) > Unknown(<string>:1: no) errors-without-traceback"},

		{"v3.5.2", "v3.6.7", scripts{"Service": "return nil"}, service, "() > Healthy() nil-falls-back"},
		{"v3.6.7", "v3.5.2", scripts{"Service": "type = 1 -- and no return"}, service, "Healthy() > () nil-falls-back"},
		{"v3.5.2", "v3.6.7", scripts{"Service": "return {}, nil"}, service, "() > Healthy() nil-falls-back"},
		{"v3.5.2", "v3.6.7", scripts{"Service": "return {}"}, service, "() > ()"},
		{"v3.5.2", "v3.6.7", forWidgets("return nil"), widget, "() > ()"},

		{"v3.5.2", "v3.6.7", nil, deleted("a, b"), pending + " > " + blocked + " deletion-names-finalizers"},
		{"v3.5.2", "v3.6.7", forWidgets(returning("Degraded")), deleted(""), pending + " > " + pending},
		{"v3.5.2", "v3.6.7", forWidgets(`return {status = "Degraded", deletionMessage = "stuck"}`), deleted("a, b"),
			pending + " > Degraded(stuck) checks-see-deletion"},
		{"v3.5.2", "v3.6.7", forWidgets(`return {status = "Fine", deletionMessage = "stuck"}`), deleted(""),
			pending + " > " + pending},
		{"v3.5.2", "v3.6.7", forWidgets(`error("no")`), deleted(""),
			pending + " > Unknown(<string>:1: no) checks-see-deletion"},
		{"v3.5.2", "v3.6.7", forWidgets(`return {status = "Degraded", deletionMessage = "stuck"}`),
			deleted("argocd.argoproj.io/hook-finalizer"), "Degraded() > Degraded()"},
		{"v3.5.2", "v3.6.7", forWidgets(`return {status = "Healthy", deletionMessage = 1}`), widget,
			"Healthy() > () checks-see-deletion"},

		{"v3.5.2", "v3.6.7", scripts{"example.*.com/Widget": returning("Healthy")}, widget,
			"Healthy() > () wildcard-ends-apart"},
		{"v3.5.2", "v3.6.7", scripts{"example*.com/Widget": returning("Healthy")}, widget, "Healthy() > Healthy()"},

		{"v3.5.2", "v3.6.0", nil, readyPod(ignoring), "Progressing() > Healthy() ignore-restart-policy"},
		{"v3.5.2", "v3.6.0", nil, readyPod(""), "Progressing() > Progressing()"},
		{"v3.5.2", "v3.6.0", nil, readyPod(ignoring + ", helm.sh/hook: test"), "Progressing() > Progressing()"},
		{"v3.5.2", "v3.6.0", scripts{"Pod": returning("Degraded")}, readyPod(ignoring), "Degraded() > Degraded()"},

		{"v3.5.2", "v3.6.0", nil, job(suspended), "Suspended() > Suspended(paused) suspended-job-message"},
		{"v3.5.2", "v3.6.2", nil, job(resumed), "Healthy(resumed) > Healthy(resumed)"},
		{"v3.6.2", "v3.6.3", nil, job(resumed), "Healthy(resumed) > Progressing() resumed-job-progresses"},
		{"v3.5.2", "v3.6.7", nil, job(resumed + ", {type: Complete, message: done}"), "Healthy(done) > Healthy(done)"},
		{"v3.5.2", "v3.6.7", nil, job(resumed + ", {type: Failed, message: bad}"), "Degraded(bad) > Degraded(bad)"},

		{"v3.4.7", "v3.5.0", nil, hpa("v2", able+", "+inactive("FailedGetResourceMetric", "11:59:00")),
			"Healthy(able) > Degraded(blind) hpa-failures-first"},
		{"v3.4.7", "v3.5.0", nil, hpa("v2", inactive("FailedGetPodsMetric", "11:59:00")),
			"Progressing(Waiting to Autoscale) > Degraded(blind) hpa-failures-first"},
		{"v3.4.7", "v3.6.7", nil, hpa("v2", unable), "Degraded(unable) > Degraded(unable)"},
		{"v3.4.7", "v3.5.0", nil, hpa("v2beta2", able), "Healthy(able) > Unknown(unsupported HPA GVK: " +
			"autoscaling/v2beta2, Kind=HorizontalPodAutoscaler) hpa-without-beta-versions"},
		{"v3.6.3", "v3.6.6", nil, hpa("v2", able+", "+inactive("FailedGetPodsMetric", "11:58:01")),
			"Degraded(blind) > Progressing(blind) hpa-metric-grace"},
		{"v3.6.3", "v3.6.6", nil, hpa("v2", inactive("FailedGetPodsMetric", "11:58:00")),
			"Degraded(blind) > Degraded(blind)"},
		{"v3.6.3", "v3.6.6", nil, hpa("v2", inactive("FailedGetPodsMetric", "11:59:00")+", "+unable),
			"Degraded(blind) > Degraded(unable) hpa-metric-grace"},
		{"v3.6.3", "v3.6.6", nil, `{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: ` +
			`{annotations: {` + hpaConditionsAnnotation + `: '[{"type": "ScalingActive", ` +
			`"reason": "FailedGetPodsMetric", "lastTransitionTime": "2027-01-02T11:59:00Z"}]'}}}`,
			"Degraded() > Progressing() hpa-metric-grace"},
	} {
		got := compare(t, between(t, released(c.from, nil), released(c.to, nil), c.overrides), c.object)
		NewWithT(t).Expect(told(got)).To(Equal(c.want), "%+v", c)
		for _, cause := range got.Causes {
			shown[cause.Name] = true
		}
	}

	history, err := argoversion.ShippedHistory()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	shown[nilAssignmentsCompile] = true // it only ever puts an answer in doubt
	for _, difference := range history.Differences {
		NewWithT(t).Expect(shown).To(HaveKey(difference.Name), "no case shows it")
	}
}

func TestWhatIsNotKnownIsNeverUnchanged(t *testing.T) {
	healthy := scripts{"example.com/Widget": returning("Healthy")}
	for _, c := range []struct {
		from, to  string
		overrides scripts
		object    string
		doubt     string
	}{
		{"v3.5.2", "v3.5.13", nil, service, "built-in checks of Argo CD v3.5.13"},
		{"v3.6.4", "v3.6.7", scripts{"Service": "return nil"}, service, "built-in checks of Argo CD v3.6.4"},
		{"v3.5.2", "v3.5.13", healthy, deleted(""), "rule for deletion"},
		{"v3.5.2", "v3.5.13", healthy, widget, ""},
		{"v3.5.2", "v3.5.13", nil, widget, ""},
		{"v3.6.7", "v3.7.0", nil, widget, "How Argo CD v3.7.0 chooses"},
		{"v3.6.0-rc2", "v3.6.0", healthy, widget, "How Argo CD v3.6.0-rc2 chooses"},
		{"v3.4.7", "v3.5.2", scripts{"example.com/Widget": miscompiling}, widget, "Lua compiler of Argo CD v3.4.7"},
		{"v3.5.0", "v3.5.2", scripts{"example.com/Widget": miscompiling}, widget, ""},
		{"v3.5.0", "v3.5.2", scripts{"*/Widget": returning("Healthy"), "example.com/*": returning("Degraded")}, widget,
			"*/Widget and example.com/* both match"},
		{"v3.5.0", "v3.5.2", scripts{"*/Widget": returning("Healthy"), "example.com/*": returning("Healthy") + ";"},
			widget, ""},
		{"v3.5.0", "v3.5.2", scripts{"example.com/Widget": `dofile("other.lua")`}, widget, "Only Argo CD can run"},
	} {
		g, u := NewWithT(t), between(t, released(c.from, nil), released(c.to, nil), c.overrides)
		got := compare(t, u, c.object)
		verdict := exit.CodeOf(u.ReportObjects("", []Object{got}).Verdict())
		if c.doubt == "" {
			g.Expect(got.Outcome).To(Equal(Unchanged), "%+v", c)
			g.Expect(verdict).To(Equal(exit.Conformant))
			continue
		}
		g.Expect(got.Outcome).To(Equal(NotKnown), "%+v", c)
		g.Expect(got.doubts()).To(HaveExactElements(ContainSubstring(c.doubt)))
		g.Expect(verdict).To(Equal(exit.Environment))
	}
}

func TestOnlyAHarmfulMergeOfNilsCounts(t *testing.T) {
	for script, want := range map[string]bool{
		miscompiling: true,
		"return function() " + miscompiling + " end":          true,
		"local a, b, c, d = 1, 2, 3, 4 c = nil local e = nil": true,
		"local a = 1 local b = nil local c = nil":             false,
		"local a, b = 1, 2 if obj then a = nil end local c":   false,
		"not Lua": false,
	} {
		NewWithT(t).Expect(mergesNilsWrongly(script)).To(Equal(want), script)
	}
}

func TestTheCauseIsOnlyWhatMatters(t *testing.T) {
	g := NewWithT(t)
	from := released("v3.5.2", scripts{"example.com/Widget": returning("Healthy"), "example.com/Gone": "return {}"})
	to := released("v3.6.7", scripts{"_.com/_": returning("Degraded")})
	u := between(t, from, to, nil)
	g.Expect(compare(t, u, widget).Causes).To(HaveExactElements(Cause{
		"script-changed", "The bundled script for *.com/* takes the place of that for example.com/Widget.",
	}))
	g.Expect(told(compare(t, u, "{apiVersion: a.com/v1, kind: A}"))).To(Equal("() > Degraded() script-new"))
	g.Expect(told(compare(t, between(t, to, from, nil), "{apiVersion: a.com/v1, kind: A}"))).
		To(Equal("Degraded() > () script-removed"))
	g.Expect(told(compare(t, u, deleted("a, b")))).To(Equal(pending + " > " + blocked + " deletion-names-finalizers"))
	g.Expect(told(compare(t, between(t, from, to, scripts{"*/Widget": "return nil"}), widget))).To(Equal("() > ()"))
}

func TestChanceAndTimeAreNoChange(t *testing.T) {
	const script = `return {status = "Healthy", message = os.time() .. " " .. math.random()}`
	bundled := scripts{"example.com/Widget": script}
	got := compare(t, between(t, released("v3.5.2", bundled), released("v3.6.7", bundled), nil), widget)
	NewWithT(t).Expect(got.Outcome).To(Equal(Unchanged))
	NewWithT(t).Expect(got.To.Message).To(HavePrefix("%d 0.", noon.Unix()))
}

func TestAnEndlessScriptEndsTheComparison(t *testing.T) {
	endless := scripts{"example.com/Widget": "while true do end"}
	for want, u := range map[exit.Code]*Upgrade{
		exit.BadInput:    between(t, released("v3.5.2", nil), released("v3.6.7", nil), endless),
		exit.Environment: between(t, released("v3.5.2", nil), released("v3.6.7", endless), nil),
	} {
		_, err := u.Stream(t.Context(), "the object", strings.NewReader(widget))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring("for example.com/Widget: the script did not finish")))
		NewWithT(t).Expect(exit.CodeOf(err)).To(Equal(want))
	}
}

// argosFixtures returns the objects with which the linked release tests its scripts.
func argosFixtures(tb testing.TB) (fixtures []*unstructured.Unstructured) {
	files, err := fs.Glob(evaluate.BundledFiles, "*/*/testdata/*.yaml")
	NewWithT(tb).Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		fixture, err := evaluate.BundledFiles.Open(file)
		NewWithT(tb).Expect(err).NotTo(HaveOccurred())
		for batch := range input.Batches(path.Base(file), fixture) {
			objects, _ := batch() // a few are not whole objects
			fixtures = append(fixtures, objects...)
		}
	}
	return fixtures
}

func TestTheLinkedReleaseAnswersAsArgoDoes(t *testing.T) {
	g := NewWithT(t)
	u := between(t, Release{argoversion.Linked, evaluate.BundledFiles}, released("v3.6.7", nil), nil)
	u.clock = time.Now()
	fixtures := argosFixtures(t)
	g.Expect(len(fixtures)).To(BeNumerically(">", 1000))
	for _, fixture := range fixtures {
		var want, got health.HealthStatus
		if status, _ := health.GetResourceHealth(fixture, argolua.ResourceHealthOverrides{}); status != nil {
			want = *status
		}
		answer := u.subject(fixture).judge(u.from)
		got.Status, got.Message = answer.Status, answer.Message
		g.Expect(got).To(Equal(want), "%s %s", fixture.GetKind(), fixture.GetName())
	}
}

func TestTheListOfBuiltInKindsIsArgos(t *testing.T) {
	g := NewWithT(t)
	history, err := argoversion.ShippedHistory()
	g.Expect(err).NotTo(HaveOccurred())
	for kind := range scheme.Scheme.AllKnownTypes() {
		listed := ContainElement(argolua.GetConfigMapKey(kind))
		if health.GetHealthCheckFunc(kind) == nil {
			listed = Not(listed)
		}
		g.Expect(history.BuiltIn).To(listed)
	}
}
