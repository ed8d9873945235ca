package images

import (
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argoversion"
)

func TestOnlyTheOlderLibrariesOfAProgramAreRaised(t *testing.T) {
	ours := libraries{"a.test/newer": "v1.10.0", "a.test/older": "v1.1.0", "a.test/unused": "v1.0.0"}
	const theirs = "module m\nrequire (\na.test/newer v1.9.0\na.test/older v1.2.0\na.test/own v1.0.0\n)\n"
	NewWithT(t).Expect(ours.newerThanThoseOf([]byte(theirs))).To(Equal("require a.test/newer v1.10.0\n"))
}

func TestOnlyTheArgoCDThatTheSuiteLinksIsBuiltOnItsLibraries(t *testing.T) {
	g := NewWithT(t)
	g.Expect(librariesOfArgo("v3.5.2")).To(HaveKeyWithValue(argoversion.Module, "v3.5.2"))
	g.Expect(librariesOfArgo("v3.2.11")).To(BeEmpty())
}
