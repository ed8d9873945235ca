package lint

import (
	"cmp"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/objectgen"
	"argohealth/e2e/test/corpus"
)

var tree = flag.String("tree", "", "another release's resource_customizations folder, to judge in place of our own")

// scriptsOnly copies the bundled scripts without their fixtures, and returns both folders.
func scriptsOnly(tb testing.TB) (whole, bare string) {
	g := NewWithT(tb)
	whole, err := corpus.ArgoCustomizations(tb.Context())
	g.Expect(err).NotTo(HaveOccurred())
	whole, bare = cmp.Or(*tree, whole), tb.TempDir()
	scripts, err := fs.Glob(os.DirFS(whole), "*/*/health.lua")
	g.Expect(scripts, err).NotTo(BeEmpty())
	for _, path := range scripts {
		script, err := os.ReadFile(filepath.Join(whole, path))
		g.Expect(errors.Join(err, os.MkdirAll(filepath.Join(bare, filepath.Dir(path)), 0o700))).To(Succeed())
		g.Expect(os.WriteFile(filepath.Join(bare, path), script, 0o600)).To(Succeed())
	}
	return whole, bare
}

// fieldsUnder returns the path of every field below one, but not of the items of a list.
func fieldsUnder(value any, path luatrace.Path) (paths []luatrace.Path) {
	fields, _ := value.(explore.Object)
	for key, child := range fields {
		own := path.To(luatrace.Step{Key: key})
		paths = append(append(paths, own), fieldsUnder(child, own)...)
	}
	items, _ := value.([]any)
	for i, item := range items {
		paths = append(paths, fieldsUnder(item, path.To(luatrace.Step{Index: i}))...)
	}
	return paths
}

// crashesOnFixtures takes the status, or one field of it, away from each of a script's fixtures.
func crashesOnFixtures(g Gomega, folder string) (withoutStatus, withoutField bool) {
	script, err := input.ReadScript(filepath.Join(folder, "health.lua"))
	g.Expect(err).NotTo(HaveOccurred())
	fixtures, _ := filepath.Glob(filepath.Join(folder, "testdata", "*.yaml"))
	for _, path := range fixtures {
		fixture, err := input.ReadFixture(path)
		if err != nil || fixture.GetDeletionTimestamp() != nil {
			continue
		}
		crashesWithout := func(field luatrace.Path) bool {
			object := explore.Edited(objectgen.Domain{}, fixture.Object, explore.Edit{Path: field})
			request := luavm.Request{Text: script, OpenLibs: true, Bundled: true,
				Mode: luavm.Coverage}
			answer, _ := luavm.Run(request, object)
			return answer.Failed && answer.Message != ""
		}
		withoutStatus = withoutStatus || crashesWithout(objectgen.StatusPath)
		withoutField = withoutField ||
			slices.ContainsFunc(fieldsUnder(fixture.Object["status"], objectgen.StatusPath), crashesWithout)
	}
	return withoutStatus, withoutField
}

func TestWithoutFixturesLintFindsWhatTheFixturesShow(t *testing.T) {
	g := NewWithT(t)
	whole, bare := scriptsOnly(t)
	result, err := Paths(t.Context(), []string{bare})
	g.Expect(err).NotTo(HaveOccurred())
	t.Log(result.Summary())

	folders, _ := fs.Glob(os.DirFS(bare), "*/*")
	var needStatus, needField int
	var missed []string
	for _, folder := range folders {
		crashes := result.Findings.Of(finding.Crash).Where(func(f finding.Finding) bool {
			return filepath.Dir(f.File) == filepath.Join(bare, folder)
		})
		withoutStatus, withoutField := crashesOnFixtures(g, filepath.Join(whole, folder))
		if withoutStatus {
			needStatus++
			g.Expect(crashes.Errors()).To(ContainElement(HaveField("Object", Not(HaveKey("status")))), folder)
		}
		if needField += count(withoutField); withoutField && len(crashes) == 0 {
			missed = append(missed, folder)
		}
	}
	t.Logf("%d scripts crash without a status and %d without a field; missed: %v", needStatus, needField, missed)
	g.Expect(min(needStatus, needField)).To(BeNumerically(">=", 10))
	g.Expect(len(missed)).To(BeNumerically("<=", needField/11))
	if *tree == "" {
		g.Expect(result.Findings.Of(finding.HealthyWithoutStatus)).To(ContainElement(And(
			HaveField("Kind", "*.crossplane.io/*"), HaveField("Message", ContainSubstring("binds more tightly")))))
	}

	source, err := Load(bare)
	g.Expect(err).NotTo(HaveOccurred())
	expectWitnesses(g, source, result.Findings)
}

func BenchmarkBundledScripts(b *testing.B) {
	_, bare := scriptsOnly(b)
	for b.Loop() {
		NewWithT(b).Expect(Paths(b.Context(), []string{bare})).To(HaveField("Scripts", BeNumerically(">", 200)))
	}
}
