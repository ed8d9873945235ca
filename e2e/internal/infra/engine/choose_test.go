package engine

import (
	"errors"
	"runtime"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
)

func TestChoose(t *testing.T) {
	absent, stopped, refusing := errNotInstalled, errNotRunning, errors.New("permission denied")
	for name, test := range map[string]struct {
		root           bool
		docker, podman error
		asked          string
		engine         Type
		origin         string
		code           exit.Code
		says           string
	}{
		"Docker comes first":      {root: true, engine: Docker, origin: "published"},
		"then the private Podman": {root: true, docker: absent, engine: PrivatePodman, origin: "source"},
		"also beside a client":    {root: true, docker: stopped, engine: PrivatePodman, origin: "source"},
		"then the user's Podman":  {docker: refusing, engine: Podman, origin: "published"},
		"source overrides Docker": {root: true, asked: "source", engine: PrivatePodman, origin: "source"},
		"published without any engine": {
			root: true, docker: absent, asked: "published", engine: PrivatePodman, origin: "published",
		},
		"source needs root":        {asked: "source", code: exit.Environment, says: "only as root"},
		"no engine":                {docker: absent, podman: absent, code: exit.Environment, says: "install Docker"},
		"a refusal":                {docker: refusing, podman: absent, code: exit.Environment, says: "^perm.*denied$"},
		"a stopped Docker":         {docker: stopped, podman: absent, code: exit.Environment, says: "^is not running$"},
		"Podman's refusal":         {docker: absent, podman: refusing, code: exit.Environment, says: "^perm.*denied$"},
		"a refusal builds nothing": {root: true, docker: refusing, code: exit.Environment, says: "^permission denied"},
		"misspelt origin":          {root: true, asked: "sauce", code: exit.BadInput, says: "sauce"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			machine := Machine{RootOnDebian: test.root, Ask: func(engine Type) (string, error) {
				return runtime.GOARCH, map[Type]error{Docker: test.docker, Podman: test.podman}[engine]
			}}
			choice, err := machine.Choose(test.asked)
			g.Expect(exit.CodeOf(err)).To(Equal(test.code))
			g.Expect(choice.Engine).To(Equal(test.engine))
			g.Expect(choice.Origin).To(Equal(test.origin))
			if test.says != "" {
				g.Expect(err).To(MatchError(MatchRegexp(test.says)))
			}
		})
	}
}

func TestTheProcessorIsTheEngines(t *testing.T) {
	machine := Machine{Ask: func(Type) (string, error) { return "s390x", nil }}
	NewWithT(t).Expect(machine.Choose("")).To(HaveField("Architecture", "s390x"))
}
