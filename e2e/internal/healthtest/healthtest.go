// Package healthtest runs tests in Argo CD's own format: a health_test.yaml beside a health.lua.
package healthtest

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/evaluate"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/input"
)

const (
	testFileName   = "health_test.yaml"
	scriptFileName = "health.lua"
)

// Result counts what ran, and says in a line each what failed.
type Result struct {
	Files, Cases int
	Failures     []string
}

type testFile struct {
	Tests []struct {
		InputPath    string              `json:"inputPath"`
		HealthStatus health.HealthStatus `json:"healthStatus"`
	} `json:"tests"`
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

	results, errs := make([]Result, len(files)), make([]error, len(files))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		workers.Go(func() error {
			results[i], errs[i] = runFile(ctx, file)
			return errs[i]
		})
	}
	if workers.Wait() != nil {
		return Result{}, cmp.Or(errs...)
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
	var files []string
	// The separator makes the walk enter a root that is a symbolic link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == testFileName {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return nil, exit.BadInputf("%w", err)
	}
	if len(files) == 0 {
		return nil, exit.BadInputf("%s: no %s in or under it, so no case ran", root, testFileName)
	}
	return files, nil
}

func runFile(ctx context.Context, path string) (Result, error) {
	var file testFile
	if err := decode(path, &file); err != nil {
		return Result{}, err
	}
	if len(file.Tests) == 0 {
		return Result{}, exit.BadInputf("%s: no case under tests", path)
	}
	folder := filepath.Dir(path)
	script, err := input.ReadScript(filepath.Join(folder, scriptFileName))
	if err != nil {
		return Result{}, err
	}
	check := evaluate.Script(script)

	var result Result
	for i, test := range file.Tests {
		if test.InputPath == "" {
			return Result{}, exit.BadInputf("%s: case %d has no inputPath", path, i+1)
		}
		var object unstructured.Unstructured
		if err := decode(filepath.Join(folder, test.InputPath), &object.Object); err != nil {
			return Result{}, fmt.Errorf("%s: case %d: %w", path, i+1, err)
		}
		result.Cases++
		observed := check(&object)
		if problem := compare(test.HealthStatus, observed); problem != "" {
			result.Failures = append(result.Failures, fmt.Sprintf("%s: %s: %s", path, test.InputPath, problem))
		}
		if observed.TimedOut() || ctx.Err() != nil {
			break
		}
	}
	return result, ctx.Err()
}

func compare(expected health.HealthStatus, observed evaluate.Result) string {
	if observed.Err == nil && observed.Status == expected.Status && observed.Message == expected.Message {
		return ""
	}
	return cmp.Or(observed.Fault(),
		fmt.Sprintf("expected %s %q, got %s %q", expected.Status, expected.Message, observed.Status, observed.Message))
}

// decode uses the parser of Argo's own runner, once the file is known to be within the limits.
func decode[T any](path string, into *T) error {
	text, err := input.Read(path)
	if err != nil {
		return err
	}
	documents, err := input.Documents(path, text)
	if err != nil {
		return err
	}
	if len(documents) != 1 {
		return exit.BadInputf("%s: expected one YAML document, found %d", path, len(documents))
	}
	if err := yaml.UnmarshalStrict(text, into); err != nil {
		return exit.BadInputf("%s: %s", path, strings.TrimSpace(err.Error()))
	}
	return nil
}
