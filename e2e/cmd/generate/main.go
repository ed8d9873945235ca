// Command generate writes the files that derive from the scenario model and the shipped scenarios.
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

	"argohealth/e2e/internal/model/scenario"
)

// outputs is in order: the catalogue is read with the schema that was compiled in, so a change of both takes two runs.
var outputs = []struct {
	path     string
	generate func() ([]byte, error)
}{
	{"scenarios/schema.json", schema},
	{"docs/catalogue.md", catalogue},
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

func schema() ([]byte, error) {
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
	if err := reflector.AddGoComments("argohealth", "e2e/internal/model/scenario"); err != nil {
		return nil, err
	}
	encoded, err := json.MarshalIndent(reflector.Reflect(scenario.Scenario{}), "", "  ")
	return append(encoded, '\n'), err
}

func catalogue() ([]byte, error) {
	all, err := scenario.Shipped()
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, "# Catalogue\n\nThe %d live scenarios, and the claim that each proves. "+
		"`make generate` writes this page from the scenario files.\n", len(all))
	page.WriteString("A scenario marked † installs a stand-in of its own, and is skipped with `--chart`.\n")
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
		fmt.Fprintf(&page, "| [%s](../scenarios/%s/%[1]s.yaml)%[3]s | %s |\n",
			s.Name, s.Profile, mark, strings.Join(strings.Fields(s.Claim), " "))
	}
	return page.Bytes(), nil
}
