package upgrade

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func text(t *testing.T, report Report) string {
	var out strings.Builder
	NewWithT(t).Expect(report.WriteText(&out)).To(Succeed())
	return out.String()
}

func TestOverview(t *testing.T) {
	healthy, degraded := returning("Healthy"), returning("Degraded")
	u := between(t,
		released("v3.6.3", scripts{
			"a.io/Changed": healthy, "a.io/Gone": healthy, "a.io/Same": healthy,
			"s3.aws.io/Folded": degraded, "s3.aws.io/Moved": healthy, "s3.aws.io/Own": degraded,
		}),
		released("v3.6.8", scripts{
			"a.io/Changed": degraded, "a.io/New": healthy, "a.io/Same": healthy,
			"_.aws.io/_": healthy, "s3.aws.io/Own": degraded,
		}),
		scripts{
			"a.io/*": healthy, "a.io/Same": healthy, "s3.aws.io/Own": healthy, "s3.aws.io/Bucket": healthy,
			"ec2.*/*": healthy, "*/Horizontal*": healthy, "Pod": healthy,
		})
	NewWithT(t).Expect(text(t, u.ReportOverview("cm.yaml"))).To(And(
		HavePrefix(`Argo CD v3.6.3 to v3.6.8, with cm.yaml

New bundled checks (2)
  *.aws.io/*
  a.io/New

Changed bundled checks (2)
  a.io/Changed
  s3.aws.io/Folded, now by *.aws.io/*

Removed bundled checks (1)
  a.io/Gone

Differences in Argo CD itself (1)
  Since v3.6.6: A HorizontalPodAutoscaler`),
		ContainSubstring(`
Overrides that hide a new or changed check (6)
  */Horizontal* hides the new bundled check for *.aws.io/*
  */Horizontal* hides the changed built-in check for autoscaling/HorizontalPodAutoscaler
  a.io/* hides the changed bundled check for a.io/Changed
  a.io/* hides the new bundled check for a.io/New
  ec2.*/* hides the new bundled check for *.aws.io/*
  s3.aws.io/Bucket hides the new bundled check for *.aws.io/*

Not known (1)
  The built-in checks of Argo CD v3.6.8, and its rule for deletion, have not been compared with v3.5.2.
    PersistentVolumeClaim
`)))
}

func TestAnOverviewSaysThatNothingChangesOnlyIfThatIsKnown(t *testing.T) {
	for to, ending := range map[string]string{
		"v3.6.7": "\n\nThe two releases have the same checks.\n",
		"v3.7.0": "    every kind\n\nThe bundled checks are the same. Whether anything else differs is not known.\n",
	} {
		u := between(t, released("v3.6.6", nil), released(to, nil), nil)
		NewWithT(t).Expect(text(t, u.ReportOverview(""))).To(HaveSuffix(ending))
	}
}

func TestCommonKind(t *testing.T) {
	for _, c := range []struct{ override, bundled, want string }{
		{"*", "kro.run/*", "kro.run/"},
		{"s3.*/Bucket", "*.upbound.io/*", "s3.upbound.io/Bucket"},
		{"{a,{b,kro}}.run/X", "kro.run/*", "kro.run/X"},
		{"[a-k]r?.run/X", "kro.run/X", "kro.run/X"},
		{"*.crossplane.io/*", "*.upbound.io/Bucket", ""},
		{"a.io/b/C", "a.io/*", ""},
		{"Pod", "*.io/*", ""},
		{strings.Repeat("{a,b}", 40) + strings.Repeat("*a", 40), "*.io/X", ""},
	} {
		kind, found := commonKind(c.override, c.bundled)
		NewWithT(t).Expect(kind).To(Equal(c.want), "%+v", c)
		NewWithT(t).Expect(found).To(Equal(c.want != ""), "%+v", c)
	}
}

func TestTextOfObjects(t *testing.T) {
	u := between(t, released("v3.5.13", scripts{"a.io/A": returning("Healthy")}),
		released("v3.6.7", scripts{"a.io/A": `return {status = obj.wanted, message = "a\nb\27[2J"}`}), nil)
	objects, err := u.Stream(t.Context(), "objects", strings.NewReader(strings.Join([]string{
		"{apiVersion: a.io/v1, kind: A, metadata: {namespace: shop, name: one}, wanted: Degraded}",
		"{apiVersion: a.io/v1, kind: A, metadata: {name: two}, wanted: Healthy}",
		job(resumed), service, service, widget,
	}, "\n---\n")))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	NewWithT(t).Expect(text(t, u.ReportObjects("no overrides", objects))).To(Equal(
		`Argo CD v3.5.13 to v3.6.7, with no overrides

The status changes (1)
  a.io/A shop/one
    v3.5.13  Healthy
    v3.6.7   Degraded     a\nb\x1b[2J
    The bundled script for a.io/A has changed.

Only the message changes (1)
  a.io/A two
    v3.5.13  Healthy
    v3.6.7   Healthy      a\nb\x1b[2J
    The bundled script for a.io/A has changed.

Not known, and presumed to change (1)
  batch/Job
    v3.5.13  Healthy      resumed
    v3.6.7   Progressing
    Since v3.6.3: A Job that was suspended and runs again is Progressing, where it used to be Healthy.
    The built-in checks of Argo CD v3.5.13, and its rule for deletion, have not been compared with v3.5.2.

Not known (2)
  The built-in checks of Argo CD v3.5.13, and its rule for deletion, have not been compared with v3.5.2.
    Service: 2 objects

6 objects: 1 with another status, 1 with only another message, 1 unchanged, 3 not known.
`))
}
