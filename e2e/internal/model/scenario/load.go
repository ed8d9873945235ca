package scenario

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/workload"
	"argohealth/scenarios"
)

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// Shipped returns the scenarios that are built into the binary, for these workloads.
func Shipped(workloads workload.List) ([]Scenario, error) {
	names, err := fs.Glob(scenarios.Files, "*/*")
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		names[i] = "scenarios/" + name
	}
	all, err := load(names, workloads, func(file string) ([]byte, error) {
		return scenarios.Files.ReadFile(strings.TrimPrefix(file, "scenarios/"))
	})
	for i := range all {
		all[i].IsShipped = true
	}
	return all, err
}

// Load returns the scenarios in a file, or in every .yaml and .yml file under a folder, for these workloads.
// Without a path, it returns the shipped ones.
func Load(path string, workloads workload.List) ([]Scenario, error) {
	if path == "" {
		return Shipped(workloads)
	}
	files, err := input.FilesUnder(path)
	if err != nil {
		return nil, err
	}
	all, err := load(files, workloads, input.Read)
	if err == nil && len(all) == 0 {
		err = exit.BadInputf("%s: holds no .yaml or .yml file with a scenario for these workloads", path)
	}
	return all, err
}

func load(files []string, workloads workload.List, read func(file string) ([]byte, error)) ([]Scenario, error) {
	var all []Scenario
	fileOf := map[string]string{}
	for _, file := range files {
		if extension := strings.ToLower(filepath.Ext(file)); extension != ".yaml" && extension != ".yml" {
			continue
		}
		text, err := read(file)
		if err != nil {
			return nil, err
		}
		parsed, err := Parse(file, text)
		if err != nil {
			return nil, err
		}
		expanded, err := parsed.For(workloads)
		if err != nil {
			return nil, err
		}
		for _, s := range expanded {
			s.SHA256 = fmt.Sprintf("%x", sha256.Sum256(text))
			if other, taken := fileOf[s.Name]; taken {
				return nil, exit.BadInputf("%s: %s has the same name, and a scenario is known by its name", file, other)
			}
			fileOf[s.Name], all = file, append(all, s)
		}
	}
	return all, nil
}

var schema = input.NewSchema("scenario", scenarios.Schema)

// Parse reads the one scenario in a file's text. It refuses whatever it does not understand.
func Parse(file string, text []byte) (Scenario, error) {
	parsed := Scenario{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), File: file}
	if !validName.MatchString(parsed.Name) {
		return Scenario{}, exit.BadInputf("%s: a scenario's file name may hold only letters, digits, '.', '_' and '-'",
			file)
	}
	lineOf, err := schema.Decode(file, text, &parsed)
	if err != nil {
		return Scenario{}, err
	}
	for i := range parsed.Steps {
		parsed.Steps[i].Line = lineOf("steps", strconv.Itoa(i))
	}
	if err := parsed.resolve(lineOf("steps")); err != nil {
		return Scenario{}, exit.BadInputf("%s:%w", file, err)
	}
	return parsed, nil
}

// Select returns the scenarios of a profile whose names match focus. Selecting none is an error.
func Select(all []Scenario, profile, focus string) ([]Scenario, error) {
	if profile != Core && profile != Full {
		return nil, exit.BadInputf("unknown profile %q: use %s or %s", profile, Core, Full)
	}
	pattern, err := regexp.Compile(focus)
	if err != nil {
		return nil, exit.BadInputf("--focus: %w", err)
	}
	selected := slices.DeleteFunc(slices.Clone(all), func(s Scenario) bool {
		return profile == Core && s.Profile != Core || !pattern.MatchString(s.Name)
	})
	if len(selected) == 0 {
		matching := ""
		if focus != "" {
			matching = fmt.Sprintf(" matches --focus %q", focus)
		}
		return nil, exit.BadInputf("no scenario in the %s profile%s", profile, matching)
	}
	return selected, nil
}
