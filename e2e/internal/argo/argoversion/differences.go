package argoversion

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/yaml"

	"argohealth/manifests"
)

const differencesFile = "argo/differences.yaml"

// Linked is the release whose Lua VM, built-in checks and bundled scripts are part of this program.
const Linked = "v3.5.2"

// History is what is known of how releases differ in judging a resource, apart from their bundled scripts.
type History struct {
	// Compared holds the releases for which Differences is complete.
	Compared []Span `json:"compared"`
	// BuiltIn holds the kinds whose check is written in Go.
	BuiltIn     []string     `json:"builtIn"`
	Differences []Difference `json:"differences"`
}

// Span is the patches of one minor release from From to To.
type Span struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Difference is a behaviour that releases have from Since on.
type Difference struct {
	Name  string `json:"name"`
	Since string `json:"since"`
	// Kind is set if the difference lies in that kind's built-in check.
	Kind    string `json:"kind,omitempty"`
	Summary string `json:"summary"`
}

// Knowledge is how much of a release's behaviour a History covers.
type Knowledge int

const (
	// NothingKnown is for a release candidate, and for a minor release of which no patch has been compared.
	NothingKnown Knowledge = iota
	// ScriptsKnown is for another patch of a compared minor release. Patches have changed built-in checks, but none has
	// changed how a script is chosen or run.
	ScriptsKnown
	// AllKnown is for a compared release.
	AllKnown
)

// ShippedHistory returns the project's own.
func ShippedHistory() (History, error) {
	var history History
	text, err := manifests.Files.ReadFile(differencesFile)
	if err == nil {
		err = yaml.UnmarshalStrict(text, &history)
	}
	if err != nil {
		return History{}, fmt.Errorf("manifests/%s: %w", differencesFile, err)
	}
	return history, nil
}

// Knows says how far the history covers a release.
func (h History) Knows(version string) Knowledge {
	if semver.Prerelease(version) != "" {
		return NothingKnown
	}
	known := NothingKnown
	for _, span := range h.Compared {
		if semver.Compare(span.From, version) <= 0 && semver.Compare(version, span.To) <= 0 {
			return AllKnown
		}
		if semver.MajorMinor(span.From) == semver.MajorMinor(version) {
			known = ScriptsKnown
		}
	}
	return known
}

// Between returns the differences that one of two releases has and the other lacks.
func (h History) Between(a, b string) []Difference {
	return slices.DeleteFunc(slices.Clone(h.Differences), func(d Difference) bool { return d.In(a) == d.In(b) })
}

// In reports whether a release has the behaviour. For a release that was not compared, this is a presumption.
func (d Difference) In(version string) bool {
	return semver.Compare(strings.TrimSuffix(version, semver.Prerelease(version)), d.Since) >= 0
}
