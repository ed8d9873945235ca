package merge

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/lua"
)

func TestPatchAndValuesHoldTheScriptByteForByte(t *testing.T) {
	for _, script := range []string{
		lua.PodHealth, "return {}", "  return {}\n\n\n", "\treturn {}\n", "-- <é> & \u2028 \x01\r\nreturn {} \n",
		"\nreturn {}\n",
		"-- \x7f \u0085 \n",
	} {
		g := NewWithT(t)
		opts := argocm.Options{HealthLua: script}
		want := map[string]string{
			argocm.PodKey: script, argocm.PodOpenLibsKey: "true", argocm.TrackingKey: "annotation",
		}
		g.Expect(argocm.Data(opts)).To(Equal(want))

		patch, err := argocm.Patch(opts)
		g.Expect(err).NotTo(HaveOccurred())
		var patched struct{ Data map[string]string }
		g.Expect(json.Unmarshal(patch, &patched)).To(Succeed())
		g.Expect(patched.Data).To(Equal(want))

		text, err := Values(opts)
		g.Expect(err).NotTo(HaveOccurred())
		var values struct {
			Configs struct{ CM map[string]string }
		}
		g.Expect(yaml.Unmarshal(text, &values)).To(Succeed())
		g.Expect(values.Configs.CM).To(Equal(want))
		g.Expect(string(text)).To(ContainSubstring(argocm.PodOpenLibsKey + `: "true"`))
	}
}
