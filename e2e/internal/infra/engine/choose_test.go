package engine

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
)

func TestChoose(t *testing.T) {
	both := []Type{Docker, Podman}
	for name, test := range map[string]struct {
		root      bool
		answering []Type
		asked     string
		engine    Type
		origin    string
		code      exit.Code
	}{
		"Docker comes first": {root: true, answering: both, engine: Docker, origin: "published"},
		"then the private Podman": {
			root: true, answering: []Type{Podman}, engine: PrivatePodman, origin: "source",
		},
		"then the user's Podman": {answering: []Type{Podman}, engine: Podman, origin: "published"},
		"source overrides Docker": {
			root: true, answering: both, asked: "source", engine: PrivatePodman, origin: "source",
		},
		"published without any engine": {root: true, asked: "published", engine: PrivatePodman, origin: "published"},
		"source needs root":            {answering: both, asked: "source", code: exit.Environment},
		"no engine":                    {code: exit.Environment},
		"misspelt origin":              {root: true, answering: both, asked: "sauce", code: exit.BadInput},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			machine := Machine{RootOnDebian: test.root, Answers: func(engine Type) bool {
				return slices.Contains(test.answering, engine)
			}}
			engine, origin, err := machine.Choose(test.asked)
			g.Expect(exit.CodeOf(err)).To(Equal(test.code))
			g.Expect(engine).To(Equal(test.engine))
			g.Expect(origin).To(Equal(test.origin))
		})
	}
}
