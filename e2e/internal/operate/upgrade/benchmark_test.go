package upgrade

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/test/corpus"
)

// In this upgrade every bundled script changes, so none of the work can be shared between the releases.
func BenchmarkCompare10000(b *testing.B) {
	const count = 10_000
	g, from := NewWithT(b), Release{"v3.5.2", evaluate.BundledFiles}
	original, err := readBundle(from.Scripts)
	g.Expect(err).NotTo(HaveOccurred())
	changed := scripts{}
	for kinds, c := range original.byKinds {
		changed[strings.ReplaceAll(kinds, "*", "_")] = c.Text + "\n"
	}
	u := between(b, from, released("v3.6.7", changed), nil)

	var custom bytes.Buffer
	for i, fixtures := 0, argosFixtures(b); i < count; i++ {
		g.Expect(json.NewEncoder(&custom).Encode(fixtures[i%len(fixtures)])).To(Succeed())
	}
	inputs := map[string][]byte{"fixtures": custom.Bytes(), "pods": corpus.File(corpus.JSONList, count)}
	for name, objects := range inputs {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				NewWithT(b).Expect(u.Stream(b.Context(), name, bytes.NewReader(objects))).To(HaveLen(count))
			}
		})
	}
}
