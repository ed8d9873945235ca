//go:build e2e

// Package upgrade_test holds `argohealth diff` to what two real servers of different releases show.
package upgrade_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	"golang.org/x/mod/semver"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/cli"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/operate/upgrade"
	"argohealth/e2e/test/livetest"
)

const leastFixtures = 50

var (
	versionsFlag = flag.String("versions", "v3.5.2,v3.6.7", "the releases; each is compared with the next newer one")
	imagesFlag   = flag.String("images", "", "published or source")

	// interrupted ends at a signal.
	interrupted context.Context
)

// No object here can show these: Kubernetes no longer serves the beta versions, and diff has no answer for a script
// that is compiled wrongly.
var notShown = []string{"hpa-without-beta-versions", "nil-assignments-compile"}

func TestMain(m *testing.M) {
	entrypoint.Init()
	interrupted, _ = entrypoint.OwnClusters()
	m.Run()
}

func TestDiffAgreesWithBothServers(t *testing.T) {
	listed, err := argoversion.Exactly(strings.Fields(strings.ReplaceAll(*versionsFlag, ",", " ")))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	versions := argoversion.Versions(listed)
	NewWithT(t).Expect(len(versions)).To(BeNumerically(">=", 2), "name two versions or more")
	semver.Sort(versions)
	for i, to := range versions[1:] {
		t.Run(versions[i]+"-"+to, func(t *testing.T) { holdToServers(t, versions[i], to) })
	}
}

func holdToServers(t *testing.T, from, to string) {
	g := NewWithT(t)
	var config map[string]string
	g.Expect(yaml.UnmarshalStrict(testdata(t, "argocd-cm.yaml"), &config)).To(Succeed())
	objects, err := testbed.DecodeObjects("differences.yaml", testdata(t, "differences.yaml"))
	g.Expect(err).NotTo(HaveOccurred())
	objects = append(objects, sampleOfFixtures(t, from, to)...)

	// The clusters' copies of an object differ in their UIDs and times, so each server is compared on its own.
	before, after := ask(t, from, config, objects), ask(t, to, config, objects)
	onBefore, onAfter := diff(t, from, to, config, before), diff(t, from, to, config, after)

	var wrong, causes []string
	all, fixtures := map[upgrade.Outcome]int{}, map[upgrade.Outcome]int{}
	for i, told := range onAfter {
		id := identity{told.Kind, told.Name}
		was, is := before.shown[id], after.shown[id]
		for _, side := range []struct {
			version string
			answer  upgrade.Answer
			shown   health.HealthStatus
		}{{from, onBefore[i].From, was}, {to, told.To, is}} {
			if agrees(side.answer, side.shown) {
				continue
			}
			line := fmt.Sprintf("%v: %s shows %+v, and diff says %+v", id, side.version, side.shown, side.answer)
			if side.answer.Doubt == "" {
				wrong = append(wrong, line)
			} else {
				t.Log("a presumption is wrong:", line)
			}
		}
		if told.Outcome != upgrade.NotKnown && told.Outcome != outcome(was, is) {
			wrong = append(wrong, fmt.Sprintf("%v goes from %+v to %+v, and diff says %s", id, was, is, told.Outcome))
		}
		if outcome(was, is) != upgrade.Unchanged && told.Outcome != upgrade.NotKnown && len(told.Causes) == 0 {
			wrong = append(wrong, fmt.Sprintf("%v changes, and diff names no cause", id))
		}
		for _, cause := range told.Causes {
			causes = append(causes, cause.Name)
		}
		if all[told.Outcome]++; strings.HasPrefix(told.Name, fixturePrefix) {
			fixtures[told.Outcome]++
		}
	}
	t.Logf("%d objects: %v. Argo CD's fixtures among them: %v. Disagreements: %d.",
		len(onAfter), all, fixtures, len(wrong))
	g.Expect(strings.Join(wrong, "\n")).To(BeEmpty())
	g.Expect(fixtures[upgrade.StatusChanges] + fixtures[upgrade.MessageChanges] + fixtures[upgrade.Unchanged]).
		To(BeNumerically(">=", leastFixtures))

	history, err := argoversion.ShippedHistory()
	g.Expect(err).NotTo(HaveOccurred())
	for _, difference := range history.Between(from, to) {
		if !slices.Contains(notShown, difference.Name) {
			g.Expect(causes).To(ContainElement(difference.Name), "no object shows this difference")
		}
	}
}

func testdata(t *testing.T, name string) []byte {
	text, err := os.ReadFile("testdata/" + name)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return text
}

// agrees takes diff's ellipsis for the traceback that it stands for.
func agrees(answer upgrade.Answer, shown health.HealthStatus) bool {
	opening, isCut := strings.CutSuffix(answer.Message, "traceback: …")
	return answer.Status == shown.Status &&
		(answer.Message == shown.Message || isCut && strings.HasPrefix(shown.Message, opening+"traceback:"))
}

func outcome(was, is health.HealthStatus) upgrade.Outcome {
	switch {
	case was.Status != is.Status:
		return upgrade.StatusChanges
	case was.Message != is.Message:
		return upgrade.MessageChanges
	}
	return upgrade.Unchanged
}

// diff runs the command on a cluster's objects.
func diff(t *testing.T, from, to string, config map[string]string, seen sighting) []upgrade.Object {
	g := NewWithT(t)
	configMap, err := json.Marshal(corev1.ConfigMap{
		APIVersion: "v1", Kind: "ConfigMap",
		Name: argocm.ConfigMapName, Data: config,
	})
	g.Expect(err).NotTo(HaveOccurred())
	var stdin, stdout, stderr bytes.Buffer
	for _, object := range seen.objects {
		g.Expect(json.NewEncoder(&stdin).Encode(object)).To(Succeed())
	}
	code := cli.Execute(interrupted, []string{
		"diff", "--from", from, "--to", to, "--argocd-cm", livetest.File(t, "argocd-cm.json", string(configMap)),
		"--at", seen.at.Format(time.RFC3339), "-o", "json", "-",
	}, &stdin, &stdout, &stderr)
	var report upgrade.Report
	g.Expect(json.Unmarshal(stdout.Bytes(), &report)).To(Succeed(), stderr.String())
	g.Expect(report.Objects).To(HaveLen(len(seen.objects)))
	g.Expect(code == exit.NotConformant).To(Equal(report.Summary.StatusChanges > 0))
	return report.Objects
}
