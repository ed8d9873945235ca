// Package healthtest runs tests in Argo CD's own format: a health_test.yaml beside a health.lua.
package healthtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

const (
	testFileName   = "health_test.yaml"
	scriptFileName = "health.lua"
)

var testFile = regexp.MustCompile(`(?i)^health[_-]tests?\.ya?ml$`)

// Result counts what ran, and has a finding for each case that failed.
type Result struct {
	Files, Cases int
	Failures     finding.List
}

type testCase struct {
	InputPath    string `json:"inputPath"`
	HealthStatus struct {
		health.HealthStatus
		// DeletionMessage came with Argo CD 3.6.
		DeletionMessage string `json:"deletionMessage"`
	} `json:"healthStatus"`
	line int
}

// Run runs every test file in or under the paths, under a configuration or, if that is nil, with the script beside it.
// A path or a file without a single case is an error.
func Run(ctx context.Context, paths []string, deployed *evaluate.Evaluator) (Result, error) {
	var files []string
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return Result{}, err
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	files = slices.Compact(files)

	errs := make([]error, len(files))
	results, err := process.Parallel(ctx, len(files), func(i int) (result Result, stop bool) {
		result, errs[i] = runFile(ctx, files[i], deployed)
		return result, errs[i] != nil
	})
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return Result{}, err
	}
	total := Result{Files: len(files)}
	for _, result := range results {
		total.Cases += result.Cases
		total.Failures = append(total.Failures, result.Failures...)
	}
	return total, nil
}

func find(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, exit.BadInputf("%w", err)
	}
	if filepath.Ext(root) == ".lua" {
		return nil, exit.BadInputf("%s: is a script, not a test file; give it to --health-lua, or to `argohealth "+
			"lint`", root)
	}
	if !info.IsDir() {
		return []string{filepath.Clean(root)}, nil
	}
	files, err := input.FilesUnder(root)
	if err != nil {
		return nil, err
	}
	// Argo's runner knows one spelling. Another is run too, because a test that is skipped looks like one that passes.
	files = slices.DeleteFunc(files, func(file string) bool { return !testFile.MatchString(filepath.Base(file)) })
	if len(files) == 0 {
		return nil, exit.BadInputf("%s: no %s in or under it, so no case ran", root, testFileName)
	}
	return files, nil
}

func runFile(ctx context.Context, path string, deployed *evaluate.Evaluator) (Result, error) {
	tests, err := readTests(path)
	if err != nil {
		return Result{}, err
	}
	folder := filepath.Dir(path)
	scripts := map[string]string{}

	var result Result
	for i, test := range tests {
		if test.InputPath == "" {
			return Result{}, exit.BadInputf("%s: case %d has no inputPath", path, i+1)
		}
		object, err := input.ReadFixture(filepath.Join(folder, test.InputPath))
		if err != nil {
			return Result{}, fmt.Errorf("%s: case %d: %w", path, i+1, err)
		}
		observed, err := judge(object, folder, scripts, deployed)
		if err != nil {
			return Result{}, fmt.Errorf("%s: case %d: %w", path, i+1, err)
		}
		result.Cases++
		if problem := test.compare(observed); problem != "" {
			result.Failures = append(result.Failures, finding.Finding{
				Rule: finding.TestCase, Severity: finding.Error,
				File: path, Line: test.line,
				Key: observed.Key, Kind: argocm.NameOf(object.GroupVersionKind().GroupKind()),
				Message: test.InputPath + ": " + problem + decidedBy(observed, deployed != nil),
			})
		}
		if observed.EndsRun() || ctx.Err() != nil {
			break
		}
	}
	return result, ctx.Err()
}

// judge keeps the scripts that it reads.
func judge(
	object *unstructured.Unstructured, folder string, scripts map[string]string, deployed *evaluate.Evaluator,
) (judged evaluate.Judged, err error) {
	if deployed != nil {
		judged = deployed.Explain(object, deployed.CheckHealth(object))
		return judged, judged.Unjudged
	}
	path := scriptFor(folder, object)
	if scripts[path] == "" {
		if scripts[path], err = input.ReadScript(path); err != nil {
			return judged, err
		}
	}
	judged.Result = evaluate.Script(scripts[path], object)
	judged.Problem = judged.Fault()
	return judged, judged.Unjudged
}

func decidedBy(observed evaluate.Judged, isDeployed bool) string {
	switch {
	case !isDeployed:
		return ""
	case observed.Key != "":
		return " (from " + observed.Key + ")"
	}
	return fmt.Sprintf(" (no key of the configuration matches its kind; decided by: %s)", observed.DecidedBy)
}

// scriptFor returns the script beside the tests, unless their GROUP/KIND folder is a wildcard, such as
// _.crossplane.io/_, and the object's kind has a folder of its own: Argo prefers that one.
func scriptFor(folder string, object *unstructured.Unstructured) string {
	kind := object.GroupVersionKind()
	if absolute, err := filepath.Abs(folder); err == nil {
		group := filepath.Dir(absolute)
		exact := filepath.Join(filepath.Dir(group), kind.Group, kind.Kind, scriptFileName)
		if _, err := os.Stat(exact); err == nil && strings.Contains(filepath.Base(group)+filepath.Base(absolute), "_") {
			return exact
		}
	}
	return filepath.Join(folder, scriptFileName)
}

func (t testCase) compare(observed evaluate.Judged) string {
	switch want := t.HealthStatus; {
	case observed.Failed || observed.Status != want.Status || observed.Message != want.Message:
		return cmp.Or(observed.Problem,
			fmt.Sprintf("expected %s %q, got %s %q", want.Status, want.Message, observed.Status, observed.Message))
	case observed.DeletionMessage != want.DeletionMessage:
		return fmt.Sprintf("expected the deletionMessage %q, got %q", want.DeletionMessage, observed.DeletionMessage)
	}
	return ""
}

// readTests is strict, since a misspelt field would leave an expectation empty.
func readTests(path string) ([]testCase, error) {
	text, err := input.Read(path)
	if err != nil {
		return nil, err
	}
	documents, err := input.Documents(path, text)
	if err != nil {
		return nil, err
	}
	if len(documents) > 1 {
		return nil, exit.BadInputf("%s: has %d YAML documents, and Argo CD would run only the first",
			path, len(documents))
	}
	var file struct {
		Tests []testCase `json:"tests"`
	}
	if err := yaml.UnmarshalStrict(text, &file); err != nil {
		return nil, exit.BadInputf("%s: %w", path, err)
	}
	if len(file.Tests) == 0 {
		return nil, exit.BadInputf("%s: no case under tests", path)
	}
	// The decoder has refused every key but tests, which it takes in any case.
	keys := yamlnode.Entries(documents[0].Content[0])
	if len(keys) > 1 {
		return nil, exit.BadInputf("%s:%d: tests is given twice", path, keys[1].Key.Line)
	}
	for i, item := range yamlnode.Items(keys[0].Value) {
		file.Tests[i].line = item.Line
	}
	return file.Tests, nil
}
