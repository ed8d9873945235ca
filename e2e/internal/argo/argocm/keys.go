package argocm

import (
	"strings"

	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// LegacyKey holds the block in which overrides were written before each had a key of its own.
const LegacyKey = "resource.customizations"

// The types of customization that decide health.
const (
	HealthType   = "health"
	OpenLibsType = "useOpenLibs"
)

// SplitKey is a key of the form resource.customizations.TYPE.GROUP_KIND.
type SplitKey struct {
	Type string
	// Name is the override's: Kind, group/Kind or a wildcard.
	Name string
}

// ParseSplitKey reads a key as Argo CD does.
func ParseSplitKey(key string) (SplitKey, bool) {
	parts := strings.SplitN(key, ".", 4)
	if !strings.HasPrefix(key, LegacyKey) || len(parts) < 4 {
		return SplitKey{}, false
	}
	if parts[3] == "all" {
		parts[3] = "*/*"
	}
	return SplitKey{parts[2], strings.ReplaceAll(parts[3], "_", "/")}, true
}

func (k SplitKey) String() string {
	if k.Name == "*/*" {
		k.Name = "all"
	}
	return LegacyKey + "." + k.Type + "." + strings.ReplaceAll(k.Name, "/", "_")
}

// LegacyEntryKey names an entry of the legacy block.
func LegacyEntryKey(name string) string { return LegacyKey + "[" + name + "]" }

// NameOf returns the name of a kind's own override.
func NameOf(kind schema.GroupKind) string { return argolua.GetConfigMapKey(kind.WithVersion("")) }

// KindOf is the reverse of NameOf.
func KindOf(name string) schema.GroupKind {
	slash := strings.LastIndex(name, "/")
	return schema.GroupKind{Group: name[:max(slash, 0)], Kind: name[slash+1:]}
}

// IsWildcard reports whether Argo CD takes an override's name for a pattern.
func IsWildcard(name string) bool { return strings.ContainsAny(name, `*?[{\`) }

// DecidesHealth reports whether a key of argocd-cm can hold a health check or its useOpenLibs.
func DecidesHealth(key string) bool {
	split, _ := ParseSplitKey(key)
	return key == LegacyKey || split.Type == HealthType || split.Type == OpenLibsType
}
