package cluster

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/node"
)

func TestABadRequestTouchesNothing(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	t.Setenv("ARGOHEALTH_CACHE", root)
	for _, request := range []Request{
		{ArgoVersion: "3.5"},
		{ArgoVersion: "v3.5.2", ArgoNamespace: "Argo CD"},
		{ArgoVersion: "v3.5.2", Images: "sauce"},
		{ArgoVersion: "v3.5.2", RegistryMirror: "not a host"},
		{ArgoVersion: "v3.5.2", RegistryMirror: "127.0.0.1:5000", Images: images.Source},
	} {
		_, err := Start(t.Context(), request)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput), "%+v", request)
	}
	g.Expect(os.ReadDir(root)).To(BeEmpty())
}

func TestAKeptClusterMustMatchInEverythingButArgosConfiguration(t *testing.T) {
	g := NewWithT(t)
	fingerprint := func(change func(*node.Plan, *Request)) string {
		plan, request := &node.Plan{}, Request{}
		change(plan, &request)
		fingerprint, err := fingerprintOf(plan, request)
		g.Expect(err).NotTo(HaveOccurred())
		return fingerprint
	}
	base := fingerprint(func(*node.Plan, *Request) {})
	g.Expect(fingerprint(func(_ *node.Plan, r *Request) { r.ArgoConfig = map[string]string{"a": "b"} })).To(Equal(base))

	built, err := images.FromSource(nil, nil, "v3.5.2", []string{"argocd:v3.5.2"})
	g.Expect(err).NotTo(HaveOccurred())
	for name, change := range map[string]func(*node.Plan, *Request){
		"namespace":  func(_ *node.Plan, r *Request) { r.ArgoNamespace = "other" },
		"revision":   func(_ *node.Plan, r *Request) { r.Revision = "other" },
		"egress":     func(_ *node.Plan, r *Request) { r.Egress = true },
		"engine":     func(p *node.Plan, _ *Request) { p.Engine = "docker" },
		"manifests":  func(p *node.Plan, _ *Request) { p.Argo.Key = "other" },
		"node":       func(p *node.Plan, _ *Request) { p.Images.Node = built.Node },
		"Argo image": func(p *node.Plan, _ *Request) { p.Images.Argo = built.Argo },
		"stand-in":   func(p *node.Plan, _ *Request) { p.StandIn = built.Node },
	} {
		g.Expect(fingerprint(change)).NotTo(Equal(base), name)
	}
}
