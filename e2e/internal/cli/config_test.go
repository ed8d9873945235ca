package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/operate/merge"
)

func runConfig(t *testing.T, stdin string, args ...string) (code exit.Code, stdout, stderr string) {
	var out, errOut strings.Builder
	code = Execute(t.Context(), append([]string{"config"}, args...), strings.NewReader(stdin), &out, &errOut)
	return code, out.String(), errOut.String()
}

func TestConfigPrintsWhatMergesToItself(t *testing.T) {
	g := NewWithT(t)
	flags := []string{"--with", "ingress,subscription", "--worker-label", "spark-role=driver"}
	opts := argocm.Options{
		With: []string{"ingress", "subscription"}, Workloads: workload.List{{Labels: []string{"spark-role=driver"}}},
	}
	for format, render := range map[string]func(argocm.Options) ([]byte, error){
		"patch": argocm.Patch, "values": merge.Values,
	} {
		code, printed, _ := runConfig(t, "", append(flags, "--format", format)...)
		g.Expect(code).To(Equal(exit.Conformant))
		g.Expect(render(opts)).To(BeEquivalentTo(printed))

		code, merged, stderr := runConfig(t, printed, append(flags, "--merge", "-")...)
		g.Expect(code).To(Equal(exit.Conformant), stderr)
		g.Expect(merged).To(Equal(printed))
	}
}

func TestConfigWritesOnlyWhenAskedAndAble(t *testing.T) {
	g := NewWithT(t)
	path := filepath.Join(t.TempDir(), "values.yaml")
	const good, bad = "configs: {cm: {application.resourceTrackingMethod: label}}\n", "configs: {cm: " +
		"{resource.customizations.heath.Pod: x}}\n"

	g.Expect(os.WriteFile(path, []byte(bad), 0o600)).To(Succeed())
	code, stdout, stderr := runConfig(t, "", "--merge", path, "--write")
	g.Expect(code).To(Equal(exit.BadInput))
	g.Expect(stdout).To(BeEmpty())
	g.Expect(stderr).To(And(ContainSubstring(path), ContainSubstring("resource.customizations.heath.Pod")))
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo(bad))

	g.Expect(os.WriteFile(path, []byte(good), 0o600)).To(Succeed())
	_, printed, stderr := runConfig(t, "", "--merge", path)
	g.Expect(stderr).To(ContainSubstring("from label to annotation"))
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo(good))

	for _, said := range []string{"Wrote", "up to date"} {
		code, stdout, stderr = runConfig(t, "", "--merge", path, "--write")
		g.Expect(code).To(Equal(exit.Conformant))
		g.Expect(stdout).To(BeEmpty())
		g.Expect(stderr).To(ContainSubstring(said))
		g.Expect(os.ReadFile(path)).To(BeEquivalentTo(printed))
	}
}

func TestConfigRefusesBadUsage(t *testing.T) {
	for _, args := range [][]string{
		{"--write"}, {"--merge", "-", "--write"}, {"--merge", ""}, {"--merge", t.TempDir()}, {"--health-lua", ""},
		{"--format", "toml"}, {"--format", "values", "--merge", "-"}, {"--with", "route"}, {"values.yaml"},
	} {
		g := NewWithT(t)
		code, stdout, _ := runConfig(t, "data:\n", args...)
		g.Expect(code).To(Equal(exit.BadInput), "%q", args)
		g.Expect(stdout).To(BeEmpty())
	}
}
