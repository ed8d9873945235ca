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

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/process"
)

const (
	testFileName   = "health_test.yaml"
	scriptFileName = "health.lua"
)

var testFile = regexp.MustCompile(`(?i)^health[_-]tests?\.ya?ml$`)

// Result counts what ran, and says in a line each what failed.
type Result struct {
	Files, Cases int
	Failures     []string
}

type testCase struct {
	InputPath    string              `json:"inputPath"`
	HealthStatus health.HealthStatus `json:"healthStatus"`
}

// Run runs every test file in or under the paths. A path or a file without a single case is an error.
func Run(ctx context.Context, paths []string) (Result, error) {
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
		result, errs[i] = runFile(ctx, files[i])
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

func runFile(ctx context.Context, path string) (Result, error) {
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
		scriptPath := scriptFor(folder, object)
		if scripts[scriptPath] == "" {
			if scripts[scriptPath], err = input.ReadScript(scriptPath); err != nil {
				return Result{}, err
			}
		}
		result.Cases++
		observed := evaluate.Script(scripts[scriptPath], object)
		if observed.Unjudged != nil {
			return Result{}, fmt.Errorf("%s: %w", scriptPath, observed.Unjudged)
		}
		if problem := compare(test.HealthStatus, observed); problem != "" {
			result.Failures = append(result.Failures, fmt.Sprintf("%s: %s: %s", path, test.InputPath, problem))
		}
		if observed.EndsRun() || ctx.Err() != nil {
			break
		}
	}
	return result, ctx.Err()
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

func compare(expected health.HealthStatus, observed evaluate.Result) string {
	if !observed.Failed && observed.Status == expected.Status && observed.Message == expected.Message {
		return ""
	}
	return cmp.Or(observed.Fault(),
		fmt.Sprintf("expected %s %q, got %s %q", expected.Status, expected.Message, observed.Status, observed.Message))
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
	return file.Tests, nil
}
