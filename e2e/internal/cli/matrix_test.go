package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
)

func TestMatrixList(t *testing.T) {
	g := NewWithT(t)
	code, text, _ := reportExecute(t, "matrix", "list")
	g.Expect(code).To(Equal(exit.Conformant))
	g.Expect(text).To(HavePrefix("v3.5.2\n"))

	_, asJSON, _ := reportExecute(t, "matrix", "list", "-o", "json")
	g.Expect(json.Marshal(strings.Fields(text))).To(MatchJSON(asJSON))

	_, text, _ = reportExecute(t, "matrix", "list", "--versions", "3.6.7, v3.5.3 v3.2.11")
	g.Expect(text).To(Equal("v3.6.7\nv3.5.3\nv3.2.11\n"))
}

func TestMatrixListPrintsNothingIfTheLookUpFails(t *testing.T) {
	g := NewWithT(t)
	code, stdout, stderr := reportExecute(t, "matrix", "list", "--newest", "--repository",
		filepath.Join(t.TempDir(), "absent"))
	g.Expect(code).To(Equal(exit.Environment))
	g.Expect(stdout).To(BeEmpty())
	g.Expect(stderr).To(ContainSubstring("looking up Argo CD's newest patches"))
}

func TestMatrixRefusesBadUsage(t *testing.T) {
	for usage, cause := range map[string]string{
		"v3.5.2":                          "versions go in --versions",
		"--versions=":                     "--versions: the list of Argo CD versions is empty",
		"--versions=3.5":                  `"v3.5" is not`,
		"--out=":                          "--out is empty",
		"list -o yaml":                    "use text or json",
		"list --versions=v3.5.2 --newest": "[newest versions]",
	} {
		g := NewWithT(t)
		code, _, stderr := reportExecute(t, strings.Fields("matrix "+usage)...)
		g.Expect(code).To(Equal(exit.BadInput), usage)
		g.Expect(stderr).To(ContainSubstring(cause))
	}
}
