// Package argoversion knows Argo CD's release tags, and the ones that the suite is held to.
package argoversion

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/base/exit"
	"argohealth/manifests"
)

const listFile = "argo/versions.yaml"

// Module is the path of Argo CD's Go module.
const Module = "github.com/argoproj/argo-cd/v3"

var versionPattern = regexp.MustCompile(`^v3\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-rc\d+)?$`)

// Check refuses anything but the tag of a 3.x release.
func Check(version string) error {
	if !versionPattern.MatchString(version) {
		return exit.BadInputf("%q is not an Argo CD 3.x version: write a release's tag, such as v3.5.2", version)
	}
	return nil
}

// Entry is one column of the matrix.
type Entry struct {
	Version string
	// OrNewer lets a later patch of the same minor release stand for Version.
	OrNewer bool
}

// Shipped returns the project's list, exact releases first.
func Shipped() ([]Entry, error) {
	text, err := manifests.Files.ReadFile(listFile)
	if err != nil {
		return nil, err
	}
	entries, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("manifests/%s: %w", listFile, err)
	}
	return entries, nil
}

func parse(text []byte) ([]Entry, error) {
	var list struct {
		Exact       []string `json:"exact"`
		NewestPatch []string `json:"newestPatch"`
	}
	if err := yaml.UnmarshalStrict(text, &list); err != nil {
		return nil, exit.BadInputf("%w", err)
	}
	return entries(list.Exact, list.NewestPatch)
}

// Exactly returns a user's list of versions, in which the leading v is optional.
func Exactly(versions []string) ([]Entry, error) {
	return entries(versions, nil)
}

func entries(exact, newestPatch []string) ([]Entry, error) {
	var list []Entry
	for i, written := range slices.Concat(exact, newestPatch) {
		entry := Entry{Version: Tag(written), OrNewer: i >= len(exact)}
		if err := Check(entry.Version); err != nil {
			return nil, err
		}
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	if len(list) == 0 {
		return nil, exit.BadInputf("the list of Argo CD versions is empty")
	}
	return list, nil
}

// Tag spells a version as Argo CD's tags do.
func Tag(version string) string {
	return "v" + strings.TrimPrefix(strings.TrimSpace(version), "v")
}

// Versions returns each version in the list once.
func Versions(list []Entry) []string {
	var versions []string
	for _, entry := range list {
		if !slices.Contains(versions, entry.Version) {
			versions = append(versions, entry.Version)
		}
	}
	return versions
}

// Accepts reports whether a run on the given release fills this column.
func (e Entry) Accepts(version string) bool {
	return version == e.Version || e.OrNewer && semver.Prerelease(version) == "" &&
		semver.MajorMinor(version) == semver.MajorMinor(e.Version) && semver.Compare(version, e.Version) > 0
}

func (e Entry) String() string {
	if e.OrNewer {
		return e.Version + " or a later patch"
	}
	return e.Version
}
