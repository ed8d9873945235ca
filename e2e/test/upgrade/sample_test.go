//go:build e2e

package upgrade_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes/scheme"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/infra/toolchain"
)

const (
	fixturePrefix = "fixture-"
	// Of the scripts that two releases share, the fixtures of one in so many are taken.
	sharedScriptsStride = 12
)

// sampleOfFixtures returns the fixtures of each script that is new or changed in the release to, and of some others.
// The choice is made on the files, so that nothing that diff says has a part in it.
func sampleOfFixtures(t *testing.T, from, to string) (sample []*unstructured.Unstructured) {
	g, folders := NewWithT(t), map[string]string{}
	for _, version := range []string{from, to} {
		module, err := toolchain.GoModuleDir(t.Context(), argoversion.Module, version, t.TempDir())
		g.Expect(err).NotTo(HaveOccurred())
		folders[version] = filepath.Join(module, "resource_customizations")
	}
	scripts, err := filepath.Glob(filepath.Join(folders[to], "*/*/health.lua"))
	g.Expect(err).NotTo(HaveOccurred())
	for i, script := range scripts {
		after, err := os.ReadFile(script)
		g.Expect(err).NotTo(HaveOccurred())
		before, _ := os.ReadFile(folders[from] + strings.TrimPrefix(script, folders[to]))
		if bytes.Equal(before, after) && i%sharedScriptsStride != 0 {
			continue
		}
		files, err := filepath.Glob(filepath.Join(filepath.Dir(script), "testdata/*.yaml"))
		g.Expect(err).NotTo(HaveOccurred())
		for _, file := range files {
			fixture, err := input.ReadFixture(file)
			g.Expect(err).NotTo(HaveOccurred())
			if canBeDefined(fixture) {
				fixture.SetName(fmt.Sprint(fixturePrefix, len(sample)))
				sample = append(sample, fixture)
			}
		}
	}
	return sample
}

// canBeDefined is false for a kind that the cluster has already: a fixture's status could not be put on it.
func canBeDefined(object *unstructured.Unstructured) bool {
	kind := object.GroupVersionKind()
	isArgos := kind.Group == "argoproj.io" && strings.HasPrefix(kind.Kind, "App")
	return strings.Contains(kind.Group, ".") && len(validation.IsDNS1035Label(kind.Version)) == 0 && !isArgos &&
		!scheme.Scheme.IsGroupRegistered(kind.Group) &&
		!slices.Contains([]string{"apiextensions.k8s.io", "apiregistration.k8s.io"}, kind.Group)
}

// asNew returns what can be created of an object. It will have generation 1, so the generations that its status has
// observed are moved along.
func asNew(object *unstructured.Unstructured) *unstructured.Unstructured {
	fresh := object.DeepCopy()
	delete(fresh.Object, "metadata")
	fresh.SetName(object.GetName())
	fresh.SetLabels(object.GetLabels())
	fresh.SetAnnotations(object.GetAnnotations())
	if isDeleted(object) {
		fresh.SetFinalizers(object.GetFinalizers())
		if len(fresh.GetFinalizers()) == 0 {
			fresh.SetFinalizers([]string{"example.com/hold"})
		}
	}
	if generation := object.GetGeneration(); generation != 0 {
		shiftGenerations(fresh.Object["status"], 1-generation)
	}
	return fresh
}

func isDeleted(object *unstructured.Unstructured) bool {
	timestamp, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "deletionTimestamp")
	return timestamp != nil
}

func shiftGenerations(value any, by int64) {
	switch value := value.(type) {
	case map[string]any:
		if observed, isNumber := value["observedGeneration"].(int64); isNumber {
			value["observedGeneration"] = observed + by
		}
		for _, child := range value {
			shiftGenerations(child, by)
		}
	case []any:
		for _, child := range value {
			shiftGenerations(child, by)
		}
	}
}
