package evaluate_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

func object(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	var parsed unstructured.Unstructured
	NewWithT(t).Expect(yaml.Unmarshal([]byte(text), &parsed)).To(Succeed())
	return &parsed
}

func configured(t *testing.T, data map[string]string) *evaluate.Evaluator {
	t.Helper()
	evaluator, err := evaluate.New(data)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return evaluator
}

func TestHealthSaysWhatDecided(t *testing.T) {
	g := NewWithT(t)
	evaluator := configured(t, map[string]string{
		argocm.PodKey:             `return {status = "Suspended"}`,
		"resource.customizations": `"*.example.com/*": {health.lua: 'return {status = "Missing"}'}`,
	})
	const deleted = `{apiVersion: v1, kind: Pod, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"`
	for text, want := range map[string]string{
		`{apiVersion: v1, kind: Pod}`: "override Suspended",
		deleted + `}}`:                "deletion Progressing",
		deleted + `, finalizers: [argocd.argoproj.io/hook-finalizer]}}`:   "override Suspended",
		`{apiVersion: a.example.com/v1, kind: Thing}`:                     "override Missing",
		`{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription}`: "bundled Progressing",
		`{apiVersion: v1, kind: Service}`:                                 "built-in Healthy",
		`{apiVersion: v1, kind: Secret}`:                                  "none ",
	} {
		result := evaluator.Health(object(t, text))
		g.Expect(fmt.Sprintf("%s %s", result.DecidedBy, result.Status)).To(Equal(want), text)
		g.Expect(result.Fault()).To(BeEmpty())
	}
}

func TestPodCheckIsTheOneArgoWouldUse(t *testing.T) {
	g := NewWithT(t)
	script, openLibs, found := configured(t, map[string]string{
		"resource.customizations": "Pod: {health.lua: legacy, health.lua.useOpenLibs: true}", argocm.PodKey: "split",
	}).PodCheck()
	g.Expect(fmt.Sprintln(script, openLibs, found)).To(Equal("split true true\n"))

	_, _, found = configured(t, map[string]string{"resource.customizations.health.core_Pod": "dead"}).PodCheck()
	g.Expect(found).To(BeFalse())
}

func TestNewNamesTheKeyThatBreaksArgo(t *testing.T) {
	for key, value := range map[string]string{
		argocm.PodOpenLibsKey: "yes", "resource.customizations.health.a_b_C": "return {}",
		"resource.customizations": "a: [",
	} {
		t.Run(key, func(t *testing.T) {
			t.Parallel()
			data := map[string]string{key: value}
			for i := range 40 {
				data[fmt.Sprint("resource.customizations.health.Kind", i)] = "return {}"
			}
			_, err := evaluate.New(data)
			NewWithT(t).Expect(err).To(MatchError(HavePrefix("key " + key + " makes")))
		})
	}
}

func TestAScriptPastTheTokenLimitIsNotRun(t *testing.T) {
	tooLong := strings.Repeat("a = 1 ", 20_000) + `return {status = "Healthy"}`
	NewWithT(t).Expect(evaluate.ForPodCheck(tooLong, true).Health(corpus.Realistic()).Fault()).
		To(ContainSubstring("not run: the script is longer"))
}

func TestConfinementChangesNoOtherAnswer(t *testing.T) {
	g := NewWithT(t)
	pod := corpus.Realistic()
	for _, script := range []string{
		"-- a comment\nlocal a\nreturn string.match(a)", "if then", "(error)('first token is a bracket')", "return 1",
		`local os = require("os") return {status = "Healthy", message = os.date("!%Y", 0)}`,
		`return {status = "Healthy", message = type(string) .. type(math) .. type(os) .. type(print)}`,
	} {
		for _, openLibs := range []bool{true, false} {
			want, _ := health.GetResourceHealth(pod,
				argolua.ResourceHealthOverrides{"Pod": {HealthLua: script, UseOpenLibs: openLibs}})
			got := evaluate.ForPodCheck(script, openLibs).Health(pod)
			g.Expect(&health.HealthStatus{Status: got.Status, Message: got.Message}).To(Equal(want), script)
		}
	}
}

func TestStreamGivesUpOnAStalledReader(t *testing.T) {
	stalled, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := evaluate.ForPodCheck(lua.PodHealth, true).Stream(ctx, "file", stalled)
	NewWithT(t).Expect(err).To(MatchError(context.Canceled))
}

func TestStreamGivesArgosAnswersInOrder(t *testing.T) {
	g := NewWithT(t)
	random := corpus.NewRandom(5, true)
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	var want []string
	for i := range 400 {
		pod := podstate.Unstructured(random.Pod())
		pod.SetName(fmt.Sprint("pod-", i))
		status, err := health.GetResourceHealth(pod,
			argolua.ResourceHealthOverrides{"Pod": {HealthLua: lua.PodHealth, UseOpenLibs: true}})
		g.Expect(err).NotTo(HaveOccurred())
		list.Items, want = append(list.Items, *pod),
			append(want, fmt.Sprintln(pod.GetName(), status.Status, status.Message))
	}
	asJSON, err := list.MarshalJSON()
	g.Expect(err).NotTo(HaveOccurred())
	asYAML, err := yaml.JSONToYAML(asJSON)
	g.Expect(err).NotTo(HaveOccurred())

	for _, text := range [][]byte{asJSON, asYAML} {
		judged, err := evaluate.ForPodCheck(lua.PodHealth, true).Stream(t.Context(), "file", bytes.NewReader(text))
		g.Expect(err).NotTo(HaveOccurred())
		var got []string
		for _, j := range judged {
			got = append(got, fmt.Sprintln(j.Name, j.Status, j.Message))
		}
		g.Expect(got).To(Equal(want))
	}
}
