// Command generate writes the files that derive from the workload and scenario models, the shipped scenarios and
// go.mod.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"
	"golang.org/x/mod/modfile"

	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

// outputs is in order: the catalogue is read with the schema that was compiled in, so a change of both takes two runs.
var outputs = []struct {
	path     string
	generate func() ([]byte, error)
}{
	{"manifests/workloads/schema.json", func() ([]byte, error) { return schema(workload.Workload{}, "workload") }},
	{"scenarios/schema.json", func() ([]byte, error) { return schema(scenario.Scenario{}, "scenario") }},
	{"docs/catalogue.md", catalogue},
	{"manifests/images/libraries.txt", libraries},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate REPOSITORY")
	}
	if err := os.Chdir(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	for _, output := range outputs {
		content, err := output.generate()
		if err == nil {
			err = os.WriteFile(output.path, content, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", output.path, err)
		}
	}
}

func schema(of any, folder string) ([]byte, error) {
	reflector := jsonschema.Reflector{
		Anonymous:      true,
		ExpandedStruct: true,
		Mapper: func(t reflect.Type) *jsonschema.Schema {
			if t != reflect.TypeFor[scenario.Health]() {
				return nil
			}
			return &jsonschema.Schema{
				Enum: []any{
					"Healthy", "Progressing", "Degraded", "Suspended", "Missing", "Unknown", scenario.None,
					scenario.Unchanged,
				},
			}
		},
	}
	if err := reflector.AddGoComments("argohealth", "e2e/internal/model/"+folder); err != nil {
		return nil, err
	}
	encoded, err := json.MarshalIndent(reflector.Reflect(of), "", "  ")
	return append(encoded, '\n'), err
}

// libraries repeats the requirements of go.mod, which no package below the root can embed.
func libraries() ([]byte, error) {
	goMod, err := os.ReadFile("go.mod")
	if err != nil {
		return nil, err
	}
	file, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil {
		return nil, err
	}
	lines := []byte("// Code generated from go.mod by `make generate`. DO NOT EDIT.\n")
	for _, required := range file.Require {
		lines = fmt.Appendf(lines, "require %s %s\n", required.Mod.Path, required.Mod.Version)
	}
	return lines, nil
}

func catalogue() ([]byte, error) {
	all, err := scenario.Shipped(workload.Defaults())
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, "# Catalogue\n\nThe %d live scenarios, and the claim that each proves. "+
		"`make generate` writes this page from the scenario files.\n", len(all))
	page.WriteString("A scenario marked † installs a stand-in of its own, and is skipped beside another build.\n" +
		"One marked ‡ is about Bridge alone, and is left out of a run for other workloads.\n")
	profile := ""
	for _, s := range all {
		if s.Profile != profile {
			profile = s.Profile
			fmt.Fprintf(&page, "\n## Profile `%s`\n\n| Scenario | Claim |\n| --- | --- |\n", profile)
		}
		mark := ""
		if s.NeedsStandIn() {
			mark = " †"
		}
		if s.OnlyFor != "" {
			mark += " ‡"
		}
		fmt.Fprintf(&page, "| [%s](../%s)%s | %s |\n", s.Name, s.File, mark, strings.Join(strings.Fields(s.Claim), " "))
	}
	return page.Bytes(), nil
}
