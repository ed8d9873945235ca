package argoversion

import (
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/mod/semver"

	"argohealth/e2e/internal/base/exit"
)

func TestCheckVersion(t *testing.T) {
	g := NewWithT(t)
	for _, version := range []string{"v3.0.0", "v3.5.13", "v3.7.0-rc1"} {
		g.Expect(Check(version)).To(Succeed())
	}
	for _, version := range []string{"", "3.5.2", "v3.5", "v2.14.1", "v3.05.2", "latest", "v3.5.2\n", "v3.5.2/../x"} {
		g.Expect(exit.CodeOf(Check(version))).To(Equal(exit.BadInput), version)
	}
}

func TestShippedList(t *testing.T) {
	g := NewWithT(t)
	list, err := Shipped()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(list[0]).To(Equal(Entry{Version: "v3.5.2"}))
	var followed []string
	for _, entry := range list {
		if entry.OrNewer {
			followed = append(followed, semver.MajorMinor(entry.Version))
		}
	}
	g.Expect(followed).To(ContainElements("v3.3", "v3.4", "v3.5", "v3.6"))
}

func TestBadLists(t *testing.T) {
	for text, cause := range map[string]string{
		``:                      "empty",
		`exakt: [v3.5.2]`:       `unknown field "exakt"`,
		`exact: [v3.5]`:         `"v3.5" is not`,
		`exact: [v2.14.1]`:      `"v2.14.1" is not`,
		`exact: [v3.5.2/../..]`: "is not an Argo CD 3.x",
	} {
		_, err := parse([]byte(text))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)), text)
	}
}

func TestExactlyTidiesAUsersList(t *testing.T) {
	NewWithT(t).Expect(Exactly([]string{"3.5.2", " v3.6.0-rc2", "v3.5.2"})).
		To(Equal([]Entry{{Version: "v3.5.2"}, {Version: "v3.6.0-rc2"}}))
}
