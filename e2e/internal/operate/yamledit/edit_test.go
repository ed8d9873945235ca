package yamledit_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/operate/yamledit"
)

// set sets a.k in the first document.
func set(g Gomega, text, value string) (string, error) {
	documents, err := input.Documents("test", []byte(text))
	g.Expect(err).NotTo(HaveOccurred())
	return yamledit.Set(text, documents, documents[0].Content[0], []string{"a"}, map[string]string{"k": value})
}

func TestOnlyTheKeyChanges(t *testing.T) {
	const lines = "1\n2\n"
	for _, c := range []struct{ name, before, value, after string }{
		{"appended above the next key's comment", "a:\n  x: 1 # one\n\n# about b\nb: 2\n", "v", "a:\n  x: 1 # one\n" +
			"  k: \"v\"\n\n# about b\nb: 2\n"},
		{"the file's indentation", "a:\n    x: 1\n", lines, "a:\n    x: 1\n    k: |\n        1\n        2\n"},
		{
			"after a sequence at the margin",
			"a:\n  x:\n  - 1\n  - 2\nb:\n", "v", "a:\n  x:\n  - 1\n  - 2\n  k: \"v\"\nb:\n",
		},
		{"after a flow sequence", "a:\n  x: [\n    1,\n  ]\n", "v", "a:\n  x: [\n    1,\n  ]\n  k: \"v\"\n"},
		{
			"after a literal that ends in a comment",
			"a:\n  x: |\n    1\n\n    # 2\n", "v", "a:\n  x: |\n    1\n\n    # 2\n  k: \"v\"\n",
		},
		{
			"before a literal that keeps blank lines",
			"a:\n  # x\n  x: |+\n    1\n\n", "v", "a:\n  k: \"v\"\n  # x\n  x: |+\n    1\n\n",
		},
		{
			"before a literal with no final newline",
			"a:\n  x: |\n    1", lines, "a:\n  k: |\n    1\n    2\n  x: |\n    1",
		},
		{"no final newline", "a:\n  x: 1", "v", "a:\n  x: 1\n  k: \"v\"\n"},
		{"before the next document", "a:\n  x: 1\n...\n---\na: {}\n", "v", "a:\n  x: 1\n  k: \"v\"\n...\n---\na: {}\n"},
		{"absent parent", "b: 1\n", "v", "b: 1\na:\n  k: \"v\"\n"},
		{"empty parent", "a: # none\nb: 1\n", "v", "a: # none\n  k: \"v\"\nb: 1\n"},
		{"empty parent at the end", "a:", "v", "a:\n  k: \"v\"\n"},
		{"null parent", "a: ~\n", "v", "a:\n  k: \"v\"\n"},
		{"braces for a parent", "a: {} # none\n", "v", "a: # none\n  k: \"v\"\n"},
		{"aliased parent", "b: &b {x: 1}\na: *b\n", "v", "b: &b {x: 1}\na:\n  <<: *b\n  k: \"v\"\n"},
		{"anchored parent", "a: &a\n  x: 1\n", "v", "a: &a\n  x: 1\n  k: \"v\"\n"},
		{"merged key", "b: &b {k: 1}\na:\n  <<: *b\n", "v", "b: &b {k: 1}\na:\n  <<: *b\n  k: \"v\"\n"},
		{"aliased value", "b: &b 1\na:\n  k: *b\n", "v", "b: &b 1\na:\n  k: \"v\"\n"},
		{"plain value", "a:\n  'k':   old  # why\n", "v", "a:\n  'k':   \"v\"  # why\n"},
		{"folded plain value", "a:\n  k: very\n    old # why\n", lines, "a:\n  k: | # why\n    1\n    2\n"},
		{"tagged value", "a:\n  k: !!str &x old\n", "v", "a:\n  k: !!str &x \"v\"\n"},
		{"quoted value", "a:\n  k: \"a \\\" #\n    b\"\n  x: 'it''s'\n", "v", "a:\n  k: \"v\"\n  x: 'it''s'\n"},
		{"folded value", "a:\n  k: >- # why\n    old\n\n  x: 1\n", lines, "a:\n  k: | # why\n    1\n    2\n\n  x: 1\n"},
		{
			"literal keeps its other lines",
			"a:\n  k: |-\n       1\n   \n       2\n", "0\n1\n\n2", "a:\n  k: |-\n       0\n       1\n   \n       2\n",
		},
		{
			"comment that a literal would take in",
			"a:\n  k: old\n      # deep\n", lines, "a:\n  k: \"1\\n2\\n\"\n      # deep\n",
		},
		{"leading space", "a:\n  x: 1\n", " 1\n2", "a:\n  x: 1\n  k: |2-\n     1\n    2\n"},
		{"control characters", "a:\n  x: 1\n", "1\r\n\x7f", "a:\n  x: 1\n  k: \"1\\u000d\\n\\u007f\"\n"},
		{"flow", "a: {é: ü, k: old, x: 1}\n", "v", "a: {é: ü, k: \"v\", x: 1}\n"},
		{"flow without the key", "a: { x: 1 }\n", lines, "a: { \"k\": \"1\\n2\\n\", x: 1 }\n"},
		{"JSON", "{\n\t\"a\": {\n\t\t\"x\": \"1\"\n\t}\n}", "v", "{\n\t\"a\": {\n\t\t\"k\": \"v\",\n\t\t\"x\": " +
			"\"1\"\n\t}\n}"},
		{
			"JSON with an escaped emoji",
			`{"x": "\\ud83d \ud83d\ude00", "a": {"k": "\ud83d\ude00"}}`, "v",
			`{"x": "\\ud83d \ud83d\ude00", "a": {"k": "v"}}`,
		},
		{"JSON null", `{"a":null}`, "v", `{"a": {"k": "v"}}`},
		{"JSON braces", `{"a": {}}`, "v", `{"a": {"k": "v"}}`},
		{"line separator in a comment", "# 1\u2028# 2\na:\n  k: old\n", "v", "# 1\u2028# 2\na:\n  k: \"v\"\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(set(g, c.before, c.value)).To(Equal(c.after))
			if crlf := strings.NewReplacer("\n", "\r\n"); strings.Contains(c.before, "\n") {
				g.Expect(set(g, crlf.Replace(c.before), c.value)).To(Equal(crlf.Replace(c.after)))
			}
		})
	}
}

func TestAChangeThatWouldLeakIsRefused(t *testing.T) {
	for _, text := range []string{
		"a: &shared {x: 1}\nb: *shared\n",
		"a:\n  k: &shared old\n  x: *shared\n",
		"b: &b\n  a: {x: 1}\n<<: *b\n",
		"b: &b {k: 1}\na:\n  k: old\n  <<: *b\n",
		"a:\n  k: !vault old\n",
	} {
		g := NewWithT(t)
		g.Expect(set(g, text, "v")).Error().To(MatchError(yamledit.ErrEntangled), text)
	}
}
