package merge

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/operate/yamledit"
)

// FuzzMerge covers all that depends on a file's bytes: finding the settings, and splicing ours in.
// It leaves out Argo's settings parser, which takes a thousand times as long.
func FuzzMerge(f *testing.F) {
	for _, folder := range []string{"merged", "refused"} {
		for _, content := range fixtures(f, folder) {
			f.Add(string(content), "do end\n")
		}
	}
	for _, text := range []string{
		"data: {a: b, resource.customizations.health.Pod: 'x', application.resourceTrackingMethod: }",
		"data:\n  resource.customizations.health.Pod: >+ # c\n   a\n\n  application.resourceTrackingMethod:\n   - x\n",
		"data:\r\n resource.customizations.health.Pod: |2\r\n    a\r\n application.resourceTrackingMethod:\r\n  \"b\"",
		"  configs:\n    cm: {\n    } # c\n  dex: [\n   a]\n...\n",
		"--- {configs: {cm: ~}}", "dex: &a {}\nconfigs: *a\n", `{"data":{"a":"\ud83d\ude00"}}`,
		"kind: List\nitems:\n- kind: ConfigMap\n  data: # c\n  metadata: {name: argocd-cm}\n- a: |\n   b",
	} {
		f.Add(text, " a\n\n")
	}
	f.Fuzz(func(t *testing.T, text, block string) {
		g := NewWithT(t)
		documents, err := input.Documents("", []byte(text))
		if err != nil || !utf8.ValidString(text) || !utf8.ValidString(block) || block == "" ||
			strings.HasPrefix(text, "\ufeff") {
			return
		}
		target, err := findTarget(documents)
		if err != nil {
			return
		}
		want, err := target.data()
		if err != nil {
			return
		}
		changes := map[string]string{argocm.PodKey: block + want[argocm.PodKey], argocm.TrackingKey: "annotation"}
		edited, err := yamledit.Set(text, documents, target.root, target.path, changes)
		if err != nil {
			// Anchors, tags, merge keys and explicit keys are the only excuses.
			g.Expect(strings.ContainsAny(text, "&!<?")).To(BeTrue(), "refused an ordinary file: %v", err)
			return
		}

		maps.Copy(want, changes)
		_, got := read(g, []byte(edited))
		g.Expect(got).To(Equal(want))
		if json.Valid([]byte(text)) {
			g.Expect(json.Valid([]byte(edited))).To(BeTrue(), edited)
		}
		for _, document := range documents {
			for _, comment := range comments(document) {
				g.Expect(edited).To(ContainSubstring(comment))
			}
		}
	})
}

func comments(node *yaml.Node) []string {
	found := strings.Fields(node.HeadComment + " " + node.LineComment + " " + node.FootComment)
	for _, child := range node.Content {
		found = append(found, comments(child)...)
	}
	return found
}
