package sanitize_test

import (
	"encoding/base64"
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/sanitize"
)

func TestValuesAndSecretsGoInEveryForm(t *testing.T) {
	g := NewWithT(t)
	const password = `p"ss<w0rd>`
	replacer := sanitize.Secrets(
		map[string]any{"replicas": int64(2), "enabled": true, "db": map[string]any{
			"pin": int64(918273), "hosts": []any{"db.internal", "db.internal.example"},
		}},
		[]*unstructured.Unstructured{{Object: map[string]any{
			"stringData": map[string]any{
				"short": "x9!", "user": "bridge", "quoted": "it's p@ss/word", "key": "line-one\nline-two\n",
			},
			"data": map[string]any{"password": base64.StdEncoding.EncodeToString([]byte(password))},
		}}}, "the bridge")
	quoted, err := json.Marshal(password)
	g.Expect(err).NotTo(HaveOccurred())
	for _, secret := range []string{
		password, string(quoted[1 : len(quoted)-1]), base64.StdEncoding.EncodeToString([]byte(password)),
		"x9!", "line-two", "it''s p@ss/word", "it%27s+p%40ss%2Fword", "it%27s%20p%40ss%2Fword",
		"918273", "db.internal.example",
	} {
		g.Expect(replacer.Replace("<" + secret + ">")).To(Equal("<" + sanitize.Mask + ">"))
	}
	g.Expect(replacer.Replace("bridge: 2 of 2 ready: true")).To(Equal("bridge: 2 of 2 ready: true"))
}
