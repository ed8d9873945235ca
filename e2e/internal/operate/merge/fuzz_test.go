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
)

// FuzzMerge covers all that depends on a file's bytes: finding the settings, and splicing ours in.
// It runs no script.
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
		"kind: ArgoCD\nspec:\n  resourceHealthChecks:\n  - {kind: Pod, check: a}\n",
		"configMapGenerator:\n- name: argocd-cm\n  literals:\n  - resource.customizations.health.Pod=a # b\n",
		"source:\n  chart: argo-cd\n  helm:\n    values: |\n      configs: {cm: {a: b}} # c\n",
		"--- {configs: {cm: ~}}", "dex: &a {}\nconfigs: *a\n", `{"data":{"a":"\ud83d\ude00"}}`,
		"kind: List\nitems:\n- kind: ConfigMap\n  data: # c\n  metadata: {name: argocd-cm}\n- a: |\n   b",
	} {
		f.Add(text, " a\n\n")
	}
	f.Fuzz(func(t *testing.T, text, block string) {
		g := NewWithT(t)
		documents, err := input.LenientDocuments("", []byte(text))
		if err != nil || !utf8.ValidString(text) || !utf8.ValidString(block) || block == "" ||
			strings.HasPrefix(text, "\ufeff") {
			return
		}
		files := inMemory([]byte(text))
		source, err := files.load()
		if err != nil || refuse(t.Context(), source) != nil || source.Home == nil ||
			requireMappings(source.Home) != nil {
			return
		}
		want := source.Data()
		changes := map[string]string{argocm.PodKey: block + want[argocm.PodKey], argocm.TrackingKey: "annotation"}
		if _, err := files.set(source, changes); err != nil {
			// Anchors, tags, merge keys, explicit keys, and what reads as a template or in quotes are the only excuses.
			g.Expect(strings.ContainsAny(text, "&!<?") || strings.ContainsAny(changes[argocm.PodKey], `{<@"'`)).
				To(BeTrue(), "refused an ordinary file: %v", err)
			return
		}

		edited := string(files.files[0].Content)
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
