package argoversion

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/mod/semver"
)

func TestLinkedIsTheReleaseInGoMod(t *testing.T) {
	NewWithT(t).Expect(os.ReadFile("../../../../go.mod")).To(ContainSubstring(Module + " " + Linked + "\n"))
}

func TestHistoryKnowsOnlyWhatWasCompared(t *testing.T) {
	history := History{Compared: []Span{{"v3.6.0", "v3.6.3"}, {"v3.6.6", "v3.6.7"}}}
	for version, want := range map[string]Knowledge{
		"v3.6.0": AllKnown, "v3.6.3": AllKnown, "v3.6.7": AllKnown,
		"v3.6.4": ScriptsKnown, "v3.6.10": ScriptsKnown,
		"v3.5.2": NothingKnown, "v3.7.0": NothingKnown, "v3.6.1-rc1": NothingKnown,
	} {
		NewWithT(t).Expect(history.Knows(version)).To(Equal(want), version)
	}
}

func TestBetweenGoesBothWays(t *testing.T) {
	g := NewWithT(t)
	minor, patch := Difference{Since: "v3.6.0"}, Difference{Since: "v3.6.3"}
	history := History{Differences: []Difference{minor, patch}}
	g.Expect(history.Between("v3.5.13", "v3.6.0-rc2")).To(HaveExactElements(minor))
	g.Expect(history.Between("v3.6.10", "v3.6.2")).To(HaveExactElements(patch))
	g.Expect(history.Between("v3.6.3", "v3.7.0")).To(BeEmpty())
}

func TestShippedHistoryHoldsTogether(t *testing.T) {
	g := NewWithT(t)
	history, err := ShippedHistory()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(history.Knows(Linked)).To(Equal(AllKnown))
	for _, span := range history.Compared {
		g.Expect(Check(span.From)).To(Succeed())
		g.Expect(semver.MajorMinor(span.To)).To(Equal(semver.MajorMinor(span.From)))
	}
	for _, difference := range history.Differences {
		g.Expect(history.Knows(difference.Since)).To(Equal(AllKnown), difference.Name)
		g.Expect(difference.Kind).To(Or(BeEmpty(), BeElementOf(history.BuiltIn)), difference.Name)
		g.Expect(difference.Summary).To(HaveSuffix("."), difference.Name)
	}
}
