package verify

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/lua"
)

func TestEachMistakeHasOneCause(t *testing.T) {
	const (
		needsLibs = "string.len('')\n"
		deadKey   = "resource.customizations.health.core_Pod"
	)
	rules, err := argocm.SplitRules(lua.PodHealth)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	settings := func(pairs ...string) func(*installation) {
		return func(i *installation) {
			for n := 0; n < len(pairs); n += 2 {
				if i.settings.Data[pairs[n]] = pairs[n+1]; pairs[n+1] == "" {
					delete(i.settings.Data, pairs[n])
				}
			}
		}
	}
	adding := func(change func(*corev1.Pod)) func(*installation) { return func(i *installation) { i.add(change) } }
	changing := func(change func(*corev1.Pod)) func(*installation) {
		return func(i *installation) { change(i.pods[0]) }
	}
	without := func(label string) func(*corev1.Pod) { return func(p *corev1.Pod) { delete(p.Labels, label) } }
	unready := func(count int, since time.Duration) func(*installation) {
		return func(i *installation) {
			for range count {
				i.add(func(p *corev1.Pod) {
					p.Status.Conditions[0].Status = corev1.ConditionFalse
					p.Status.Conditions[0].LastTransitionTime.Time = time.Now().Add(-since)
				})
			}
		}
	}
	check, libs := argocm.PodKey, argocm.PodOpenLibsKey

	for _, c := range []struct {
		name   string
		change func(*installation)
		cause  Cause
	}{
		{"right", settings(), ""},
		{"ours without open libraries", settings(libs, "", argocm.TrackingKey, ""), ""},
		{"merged over a team's check",
			settings(check, rules.Block+strings.ReplaceAll(rules.After, "failed with", "ended with"), libs, "",
				argocm.TrackingKey, "annotation+label"), ""},
		{"dead key beside a live one", settings(deadKey, "return {}"), DeadKey},
		{"another kind's syntax error", settings("resource.customizations.health.a.test_Widget", "if"), FaultyCheck},
		{"draining beside ready", adding(func(p *corev1.Pod) { p.Status.Conditions = nil }), ""},
		{"hook with the labels", adding(func(p *corev1.Pod) {
			p.Annotations = map[string]string{"helm.sh/hook": "test"}
			crash(p)
		}), ""},
		{"a Job's Pod", adding(func(p *corev1.Pod) {
			without("bridge.worker_id")(p)
			p.OwnerReferences[0].Kind = "Job"
		}), ""},
		{"a role left out on purpose", func(i *installation) {
			i.pods, i.workloads[0].Roles = i.pods[:1], []string{"session"}
		}, ""},
		{"other workers", func(i *installation) {
			i.workloads = workload.List{{Name: "drivers", Labels: []string{"spark-role=driver"}}}
			i.offline = conformance.Once(t.Context(), conformance.Options{Workloads: i.workloads})
			script, _ := argocm.Select(i.workloads, lua.PodHealth)
			i.set(map[string]string{check: script})
			i.pods[0].Labels, i.pods = i.workloads[0].Selector().Label(nil), i.pods[:1]
		}, ""},

		{"workloads that need neither a pool nor a probe", func(i *installation) {
			i.workloads, _ = workload.Choose([]string{"bridge", "arc", "spark", "kuberay"}, nil)
			i.offline = conformance.Once(t.Context(), conformance.Options{Workloads: i.workloads})
			i.set(map[string]string{check: argocm.ShippedFor(i.workloads)})
			for _, labels := range []string{"spark-role=driver", "ray.io/node-type=worker", "ray.io/node-type=head"} {
				i.add(func(p *corev1.Pod) {
					p.Labels, p.OwnerReferences[0].Kind = podstate.SelectorOf([]string{labels}), "RayCluster"
					if p.OwnerReferences[0].UID = "ray"; p.Labels["spark-role"] != "" {
						p.Spec.Containers[0].ReadinessProbe = nil
					}
				})
			}
		}, ""},
		{"jobs that queue", func(i *installation) {
			unready(31, time.Hour)(i)
			i.workloads[0].StandingPool, i.workloads[0].ReadinessProbe = false, false
		}, ""},
		{"a pool that has just grown", unready(31, time.Second), ""},
		{"a few that drain for hours", unready(1, time.Hour), ""},
		{"as few ready as are asked for", func(i *installation) {
			unready(31, time.Hour)(i)
			i.minReady = map[string]int{"session": 1}
		}, ""},
		{"one of 32 ready for minutes", unready(31, 5*time.Minute), ShortPool},
		{"fewer ready than are asked for", func(i *installation) { i.minReady = map[string]int{"": 2} }, ShortPool},
		{"a role that is asked for and absent", func(i *installation) {
			i.minReady = map[string]int{"x": 1}
		}, EmptyPool},

		{"no override", settings(check, "", libs, ""), NoOverride},
		{"dead key", settings(check, "", deadKey, lua.PodHealth), DeadKey},
		{"dead legacy entry", settings(check, "", argocm.LegacyKey, "v1/Pod: {health.lua: 'return {}'}"), DeadKey},
		{"dead flag", settings(check, needsLibs+lua.PodHealth, libs, "", "resource.customizations.useOpenLibs.core_Pod",
			"true"), DeadKey},
		{"broken entry", settings("resource.customizations.health.a_b_C", "return {}"), BrokenEntry},
		{"needs libraries", settings(check, needsLibs+lua.PodHealth, libs, "false"), NeedsOpenLibs},
		{"the team's part needs libraries", settings(check, rules.Block+needsLibs+rules.After, libs,
			""), NeedsOpenLibs},
		{"always Healthy", settings(check, `return { status = "Healthy" }`, libs, ""), NonconformantCheck},
		{"wrong on a state that no live worker has", func(i *installation) {
			i.set(map[string]string{check: strings.Replace(lua.PodHealth, "ContainerCreating",
				"InvalidImageName = true, ContainerCreating", 1)})
		}, NonconformantCheck},
		{"wrong on a live worker only", settings(check,
			`if obj.metadata.name:reverse():byte(3) == 121 then return { status = "Degraded" } end `+lua.PodHealth),
			NonconformantCheck},
		{"other Pods not as the built-in check", settings(check,
			rules.Block+`return { status = "Suspended" }`), NonconformantCheck},
		{"advice only", settings(check,
			strings.Replace(lua.PodHealth, `then policy = "Always" end`, "then end", 1)), ""},
		{"no health for other Pods", settings(check, rules.Block), NonconformantCheck},
		{"syntax error", settings(check, "return }", libs, ""), NonconformantCheck},
		{"label tracking", settings(argocm.TrackingKey, "label"), LabelTracking},
		{"unlabelled ConfigMap", func(i *installation) { i.settings.Labels = nil }, UnlabelledConfigMap},

		{"no id", changing(without("bridge.worker_id")), MissingWorkerLabel},
		{"no role", changing(without("bridge.role")), MissingWorkerLabel},
		{"wrong manager", changing(func(p *corev1.Pod) {
			p.Labels["app.kubernetes.io/managed-by"] = "Helm"
		}), MissingWorkerLabel},
		{"no labels", changing(func(p *corev1.Pod) { p.Labels = nil }), MissingWorkerLabel},
		{"no probes", changing(func(p *corev1.Pod) {
			p.Spec.Containers = append([]corev1.Container{{Name: "main"}}, p.Spec.Containers...)
		}), NoProbes},
		{"no workers", func(i *installation) { i.pods = i.pods[2:] }, EmptyPool},
		{"no workers of one role", func(i *installation) { i.pods = i.pods[1:] }, EmptyPool},
		{"the only one failed", changing(crash), EmptyPool},
		{"one of two failed", adding(crash), FailingPool},
		{"every namespace", func(i *installation) { i.workerNamespace = "" }, EmptyPool},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			i := newInstallation(g)
			c.change(i)
			d, err := i.diagnose(t)
			g.Expect(err).NotTo(HaveOccurred())
			if c.cause == "" {
				g.Expect(d.Findings).To(BeEmpty())
			} else {
				g.Expect(d.Findings).To(ConsistOf(HaveField("Cause", c.cause)))
			}
			g.Expect(d.OK()).To(Equal(c.cause == ""))
		})
	}
}

func TestIndependentMistakesAreAllReported(t *testing.T) {
	g := NewWithT(t)
	i := newInstallation(g)
	i.settings.Data = map[string]string{argocm.TrackingKey: "label"}
	i.pods[1].Spec.Containers[0].ReadinessProbe = nil
	crash(i.pods[0])
	d, err := i.diagnose(t)
	g.Expect(causes(d, err)).To(ConsistOf(LabelTracking, NoOverride, NoProbes, EmptyPool))
	g.Expect(d.Applications).To(ConsistOf(Application{"gitops", "bridge", "Synced", "Healthy"}))
	g.Expect(d.Pools).
		To(Equal([]Pool{{"bridge", "bridge", "proxy", 1, 1, 0}, {"bridge", "bridge", "session", 1, 0, 1}}))
	g.Expect(d.Workers).To(HaveExactElements(
		Worker{
			Namespace: "bridge", Name: "proxy-1", Workload: "bridge", Role: "proxy", State: "ready",
			Expected:  health.HealthStatusHealthy,
			Installed: health.HealthStatusProgressing,
		},
		HaveField("State", "fail")))

	var text strings.Builder
	g.Expect(d.WriteText(&text)).To(Succeed())
	g.Expect(text.String()).To(And(
		MatchRegexp(`proxy-1 +proxy +ready +Healthy +Progressing`),
		ContainSubstring("Application bridge is Healthy all the same"),
		ContainSubstring("FAIL no-override"), Not(ContainSubstring("\x1b")), Not(ContainSubstring("OK:"))))
}

func TestNoVerdictWithoutSight(t *testing.T) {
	forbidden := apierrors.NewForbidden(applicationResource.GroupResource(), "", errors.New("by RBAC"))
	notFound := apierrors.NewNotFound(applicationResource.GroupResource(), "")
	for _, c := range []struct {
		resource string
		err      error
		cause    string
	}{
		{"configmaps", notFound, `no Argo CD in namespace "gitops"`},
		{"configmaps", apierrors.NewUnauthorized("expired"), "does not accept the credentials"},
		{"pods", forbidden, "no permission to list Pods"},
		{"applications", forbidden, "no permission to list Applications"},
		{"applications", notFound, "no Argo CD in this cluster"},
	} {
		g := NewWithT(t)
		i := newInstallation(g)
		i.prepare = func(core *fake.Clientset, untyped *dynamicfake.FakeDynamicClient) {
			fail := func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, c.err }
			core.PrependReactor("*", c.resource, fail)
			untyped.PrependReactor("*", c.resource, fail)
		}
		_, err := i.diagnose(t)
		g.Expect(err).To(MatchError(ContainSubstring(c.cause)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
	}
}

func BenchmarkRun(b *testing.B) {
	for _, size := range []int{2, 5000} {
		b.Run(fmt.Sprint(size, "-workers"), func(b *testing.B) {
			i := newInstallation(NewWithT(b))
			nodes := []v1alpha1.ResourceNode{node("session-1", "7", health.HealthStatusHealthy)}
			for range size - 2 {
				i.add(func(p *corev1.Pod) { nodes = append(nodes, node(p.Name, "7", health.HealthStatusHealthy)) })
			}
			i.serveTree(b, showing(nodes...))
			b.ReportAllocs()
			for b.Loop() {
				i.offline = conformance.Once(b.Context(), conformance.Options{Workloads: i.workloads})
				NewWithT(b).Expect(causes(i.diagnose(b))).To(BeEmpty())
			}
		})
	}
}
