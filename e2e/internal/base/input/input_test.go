package input_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/test/corpus"
)

const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n"

func file(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

func beBadInput(cause string) types.GomegaMatcher {
	return And(MatchError(MatchRegexp("file.*"+cause)), WithTransform(exit.CodeOf, Equal(exit.BadInput)))
}

func objects(r io.Reader) (all []*unstructured.Unstructured, batches int, err error) {
	for batch := range input.Batches("file", r) {
		found, err := batch()
		if err != nil {
			return nil, 0, err
		}
		all, batches = append(all, found...), batches+1
	}
	return all, batches, nil
}

func aliasBomb() string {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return bomb
}

func TestReadGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	g := NewWithT(t)
	const text = "é: 1\nb: 2\n"
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	g.Expect(err).NotTo(HaveOccurred())
	for _, saved := range []string{text, windows, "\ufeff" + text, utf16} {
		g.Expect(input.Read(file(t, saved))).To(BeEquivalentTo(text))
	}
}

func TestBadFilesAndScriptsAreRefused(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{
		"caf\xe9":                             "not UTF-8",
		strings.Repeat("x", input.MaxBytes+1): "limit of 8 MiB",
		strings.Repeat(" ", 2<<20):            "that a ConfigMap holds",
		strings.Repeat("do ", 100_000):        "limit of 30000 tokens",
		" \n":                                 "empty",
		"local a = 1\nif a = 1 then end\n":    `:2: Lua: syntax error near "="`,
		"if true then\nlocal a\n":             ":2: Lua: .* at the end of the script",
		"break":                               "Lua: .*no loop to break",
	} {
		_, err := input.ReadScript(file(t, text))
		g.Expect(err).To(beBadInput(cause))
	}
	_, err := input.Read(filepath.Join(t.TempDir(), "file"))
	g.Expect(err).To(beBadInput("no such file"))
}

func TestDocumentsAreBounded(t *testing.T) {
	g := NewWithT(t)
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	g.Expect(input.Documents("file",
		[]byte("# only a comment\n---\n---\n"+nested(input.MaxDepth)+"\n---\na: &x 1\nb: *x\n"))).To(HaveLen(2))
	for text, cause := range map[string]string{
		nested(input.MaxDepth + 1): "limit of 100 levels",
		nested(1 << 16):            "max depth",
		"a: &a [*a]":               "limit of 100 levels",
		aliasBomb():                "aliases expand past the limit",
		"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 9) +
			"]": "aliases expand past the limit",
		"a: 1\nb: 2\na: 3": `line 3: duplicate key "a", first at line 1`,
		"a: {{ .Values }}": "unrendered template",
	} {
		_, err := input.Documents("file", []byte(text))
		g.Expect(err).To(beBadInput(cause))
	}
}

func TestValueReadsYAMLAsKubectlDoes(t *testing.T) {
	g := NewWithT(t)
	text := []byte(`
base: &base {a: 1, b: 2}
merged: {<<: [*base, {a: 8, c: 9}], b: 3}
scalars: [yes, "yes", Off, true, ~, 0644, 0x1F, 1_000, 1.5, 1e3, 2026-01-01,
  2026-01-01T10:00:00Z, "7", !!str 7, !!binary aGk=, 1.2.3]
8080: number as a key
text: |
  two
  lines
`)
	documents, err := input.Documents("file", text)
	g.Expect(err).NotTo(HaveOccurred())
	value, err := input.Value(documents[0])
	g.Expect(err).NotTo(HaveOccurred())
	ours, err := (&unstructured.Unstructured{Object: value.(map[string]any)}).DeepCopy().MarshalJSON()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(yaml.YAMLToJSON(text)).To(MatchJSON(ours))
}

func TestLongStreamsAreCutAndLoseNothing(t *testing.T) {
	g := NewWithT(t)
	const count = 120
	list := string(corpus.File(corpus.YAMLList, count))
	items := strings.TrimSuffix(strings.TrimPrefix(list, "apiVersion: v1\nitems:\n"), "kind: List\n")
	texts := []string{
		strings.ReplaceAll(list, "\n", "\r\n"),
		"---\nkind: List\nitems: # all\n\n  " + strings.ReplaceAll(items, "\n", "\n  ") + "\napiVersion: v1\n",
	}
	for _, format := range corpus.Formats {
		texts = append(texts, string(corpus.File(format, count)))
	}
	for _, text := range texts {
		all, batches, err := objects(strings.NewReader(text))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(batches).To(BeNumerically(">", 2))
		g.Expect(all).To(HaveLen(count))
		want := corpus.Realistic()
		for i := 0; i < count; i += 2 {
			want.SetName(fmt.Sprint("pod-", i))
			g.Expect(all[i]).To(Equal(want))
		}
	}

	_, _, err := objects(
		strings.NewReader(pod + "---\n" + strings.TrimSuffix(list, "kind: List\n") + "- {a: 1, a: 2}\nkind: List\n"))
	g.Expect(err).To(beBadInput(fmt.Sprintf("line %d: duplicate key", 5+strings.Count(list, "\n"))))
	_, _, err = objects(strings.NewReader(strings.TrimSuffix(list, "kind: List\n")))
	g.Expect(err).To(beBadInput("cut short"))
}

func TestEveryShapeOfStream(t *testing.T) {
	g := NewWithT(t)
	const jsonPod = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}`
	for text, count := range map[string]int{
		"\ufeff# note\n%YAML 1.1\n---\n" + pod + "...\n":                                1,
		"---\n---\n" + pod + "--- # next\n" + pod + "---\n":                             2,
		pod + "note: |\n  ---\n  items:\n  - a\n":                                       1,
		"{apiVersion: v1, kind: Pod, metadata: {name: a}}":                              1,
		jsonPod + "\n" + jsonPod:                                                        2,
		jsonPod + "\n---\n" + jsonPod:                                                   2,
		"[" + jsonPod + "," + jsonPod + "]":                                             2,
		`{"kind": "PodList", "apiVersion": "v1", "items": [{"metadata":{"name":"a"}}]}`: 1,
		"kind: PodList\napiVersion: v1\nitems:\n- metadata: {name: a}\n":                1,
		"apiVersion: v1\nitems: []\nkind: List\n":                                       0,
	} {
		all, _, err := objects(iotest.OneByteReader(strings.NewReader(text)))
		g.Expect(err).NotTo(HaveOccurred(), text)
		g.Expect(all).To(HaveLen(count), text)
		for _, object := range all {
			g.Expect(object.GetAPIVersion()+" "+object.GetKind()+" "+object.GetName()).To(Equal("v1 Pod a"), text)
		}
	}
}

func TestBadStreamsAreRefused(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{
		"":                                "no Kubernetes object",
		"# nothing\n---\n":                "no Kubernetes object",
		"null\n":                          "no Kubernetes object",
		"{apiVersion: v1, kind: pod}":     `v1 has no kind "pod"`,
		"```yaml\n" + pod:                 "Markdown fence",
		"NAME READY STATUS\n":             "not a Kubernetes object",
		pod + "---\nname: b\n":            "line 6: not a Kubernetes object",
		pod + "---\na: b\n\tc: d\n":       "line [67]",
		`{"apiVersion": "v1", "items": [`: "unexpected EOF",
		`{"items": [{"a": 1}]}`:           "an item of the List: not a Kubernetes object",
		`{"kind": "Pod", "kind": "Pod"}`:  "duplicate key",
		strings.Repeat("[", 200):          "limit of 100 levels",
		pod + aliasBomb():                 "aliases expand past the limit",
	} {
		_, _, err := objects(strings.NewReader(text))
		g.Expect(err).To(beBadInput(cause), text)
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestAnEndlessObjectIsRefused(t *testing.T) {
	g := NewWithT(t)
	filler := strings.Repeat("x", 1000)
	for start, rest := range map[string]string{`{"a": "`: filler, "a: ": filler, "a: |\n": " " + filler + "\n"} {
		_, _, err := objects(io.MultiReader(strings.NewReader(start), endless(rest)))
		g.Expect(err).To(beBadInput("limit of 8 MiB"))
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	g, many := NewWithT(t), strings.Repeat("0,", input.MaxValues)
	g.Expect(input.Documents("file", []byte("["+many+"0]"))).Error().To(beBadInput("keys and values"))
	for _, text := range []string{pod + "a: [" + many + "0]",
		`{"apiVersion": "v1", "kind": "Pod", "a": [` + many + `0]}`} {
		_, _, err := objects(strings.NewReader(text))
		g.Expect(err).To(beBadInput("keys and values"))
	}
}
