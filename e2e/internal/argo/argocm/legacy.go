package argocm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/glob"
	"sigs.k8s.io/yaml"
)

// LegacyKey holds the block in which overrides were written before each had a key of its own.
const LegacyKey = "resource.customizations"

// Legacy is the entries of the legacy block, by `Kind`, `group/Kind` or a wildcard.
type Legacy map[string]v1alpha1.ResourceOverride

// ParseLegacy reads the legacy block in argocd-cm's data.
func ParseLegacy(data map[string]string) (Legacy, error) {
	var legacy Legacy
	if err := yaml.Unmarshal([]byte(data[LegacyKey]), &legacy); err != nil {
		return nil, fmt.Errorf("%s: %w", LegacyKey, err)
	}
	return legacy, nil
}

// ChecksFor returns the entries whose health check can apply to kind: its own, or else each matching wildcard.
func (l Legacy) ChecksFor(kind string) []string {
	if l[kind].HealthLua != "" {
		return []string{kind}
	}
	var patterns []string
	for pattern, override := range l {
		if override.HealthLua != "" && glob.Match(pattern, kind) {
			patterns = append(patterns, pattern)
		}
	}
	slices.Sort(patterns)
	return patterns
}

// DeadKey is a setting that is meant for Pods, and that Argo accepts but never matches.
type DeadKey struct {
	// Name and Correct are the key as it is and as it should be.
	Name, Correct string
	// HasScript is false for a key that only switches open libraries.
	HasScript bool
}

func (d DeadKey) String() string {
	return fmt.Sprintf("Argo never matches %s: a core kind has no group, so the key is %s", d.Name, d.Correct)
}

const podSpellings = `((core|v1|core[./_]v1|\*|"")?[./_])?pods?$`

var (
	splitPodKey = regexp.MustCompile(`(?i)^resource\.customizations?\.(?:(health)|useOpenLibs)\.(lua\.)?` +
		podSpellings)
	legacyPodKey = regexp.MustCompile(`(?i)^` + podSpellings)
)

// DeadKeys returns the misspelt Pod settings in argocd-cm's data and its legacy block.
func DeadKeys(data map[string]string, legacy Legacy) []DeadKey {
	var dead []DeadKey
	for key := range data {
		match := splitPodKey.FindStringSubmatch(key)
		switch {
		case match == nil || key == PodKey || key == PodOpenLibsKey:
		case match[1] != "":
			dead = append(dead, DeadKey{key, PodKey, true})
		default:
			dead = append(dead, DeadKey{key, PodOpenLibsKey, false})
		}
	}
	for key, override := range legacy {
		if key != "Pod" && legacyPodKey.MatchString(key) && (override.HealthLua != "" || override.UseOpenLibs) {
			dead = append(dead, DeadKey{key + " in " + LegacyKey, "Pod", override.HealthLua != ""})
		}
	}
	slices.SortFunc(dead, func(a, b DeadKey) int { return strings.Compare(a.Name, b.Name) })
	return dead
}
