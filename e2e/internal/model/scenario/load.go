package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/scenarios"
)

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// Shipped returns the scenarios that are built into the binary.
func Shipped() ([]Scenario, error) {
	names, err := fs.Glob(scenarios.Files, "*/*")
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		names[i] = "scenarios/" + name
	}
	all, err := load(names, func(file string) ([]byte, error) {
		return scenarios.Files.ReadFile(strings.TrimPrefix(file, "scenarios/"))
	})
	for i := range all {
		all[i].IsShipped = true
	}
	return all, err
}

// LoadDir returns the scenarios in every .yaml and .yml file under a folder.
func LoadDir(dir string) ([]Scenario, error) {
	files, err := input.FilesUnder(dir)
	if err != nil {
		return nil, err
	}
	return load(files, input.Read)
}

func load(files []string, read func(file string) ([]byte, error)) ([]Scenario, error) {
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
		if other, taken := fileOf[parsed.Name]; taken {
			return nil, exit.BadInputf("%s: %s has the same name, and a scenario is known by its name", file, other)
		}
		fileOf[parsed.Name], all = file, append(all, parsed)
	}
	return all, nil
}

// Parse reads the one scenario in a file's text. It refuses whatever it does not understand.
func Parse(file string, text []byte) (Scenario, error) {
	parsed := Scenario{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), File: file}
	if !validName.MatchString(parsed.Name) {
		return Scenario{}, exit.BadInputf("%s: a scenario's file name may hold only letters, digits, '.', '_' and '-'",
			file)
	}
	documents, err := input.Documents(file, text)
	if err != nil {
		return Scenario{}, err
	}
	if len(documents) != 1 {
		return Scenario{}, exit.BadInputf("%s: holds %d YAML documents; a file holds one scenario",
			file, len(documents))
	}
	fields, err := decodeFragment(file, documents[0])
	if err != nil {
		return Scenario{}, err
	}
	encoded, err := json.Marshal(fields)
	if err == nil {
		err = checkSchema(bytes.NewReader(encoded))
	}
	if err == nil {
		err = json.Unmarshal(encoded, &parsed)
	}
	if err == nil {
		err = parsed.resolve()
	}
	if mistake, ok := errors.AsType[*mistake](err); ok {
		return Scenario{}, exit.BadInputf("%s:%d: %w", file, lineOf(documents[0], mistake.path), err)
	}
	if err != nil {
		return Scenario{}, exit.BadInputf("%s: %w", file, err)
	}
	for i := range parsed.Steps {
		parsed.Steps[i].Line = lineOf(documents[0], []string{"steps", strconv.Itoa(i)})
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
