package render_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"
	"github.com/russross/blackfriday/v2"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
)

func findBrowser(t *testing.T) string {
	for _, name := range []string{
		"google-chrome", "chromium", "chromium-browser", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("ARGOHEALTH_NEED_BROWSER") != "" {
		t.Fatal("ARGOHEALTH_NEED_BROWSER is set, but neither Chromium nor Chrome is on PATH")
	}
	t.Skip("neither Chromium nor Chrome is on PATH")
	return ""
}

func startBrowser(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx,
		slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
			chromedp.ExecPath(findBrowser(t)),
			chromedp.StartTimeout(2 * time.Minute),
			chromedp.WindowSize(1280, 900),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		})...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func open(ctx context.Context, t *testing.T, dir, file string) {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	NewWithT(t).Expect(chromedp.Do(ctx, chromedp.Navigate(server.URL+"/"+file))).To(Succeed())
}

// visible returns the text of each element that matches and is on show.
func visible(ctx context.Context, selector string) ([]string, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[[]string](
		"[...document.querySelectorAll('"+selector+"')].filter(e => e.checkVisibility()).map(e => e.textContent)"))
}

func count(ctx context.Context, selector string) (int, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[int]("document.querySelectorAll('"+selector+"').length"))
}

func TestInABrowser(t *testing.T) {
	ctx := startBrowser(t)
	marked := reporttest.Break(reporttest.Passing("v3.5.2", markup), markup)
	marked.Error, marked.Results[0].Claim, marked.Results[0].Timeline[0].State = markup, markup, markup
	marked.Results[2].Outcome, marked.Argo.Version = report.Skip, markup

	t.Run("markup stays text in the page", func(t *testing.T) {
		g := NewWithT(t)
		dir, _ := outputs(t, marked, marked)
		open(ctx, t, dir, "report.html")
		g.Expect(count(ctx, `script, [src], [href]:not([href^="#"])`)).To(BeZero())
		g.Expect(visible(ctx, `.steps [data-verdict="WRONG"] .message`)).To(Equal([]string{markup, markup}))
		g.Expect(chromedp.Run(ctx, chromedp.Evaluate[int](`performance.getEntriesByType("resource").length`))).
			To(BeZero())
	})

	t.Run("markup stays text in the summary", func(t *testing.T) {
		g := NewWithT(t)
		dir, out := outputs(t, marked)
		g.Expect(os.WriteFile(filepath.Join(dir, "summary.html"),
			blackfriday.Run([]byte(out["summary.md"]), blackfriday.WithRenderer(
				blackfriday.NewHTMLRenderer(blackfriday.HTMLRendererParameters{}))), 0o600)).To(Succeed())
		open(ctx, t, dir, "summary.html")
		g.Expect(count(ctx, "script, img, a, h1, td code")).To(BeZero())
		start, _, _ := strings.Cut(markup, "\x1b")
		g.Expect(visible(ctx, "pre")).To(ContainElement(ContainSubstring("Argo said: " + start)))
		g.Expect(visible(ctx, "td")).To(ContainElement(HavePrefix(start)))
	})

	t.Run("the matrix filters, and leads to a timeline", func(t *testing.T) {
		g := NewWithT(t)
		dir, _ := outputs(t, threeVersionsAndAFailedBoot()...)
		open(ctx, t, dir, "report.html")
		g.Expect(visible(ctx, "#matrix tbody th")).To(HaveLen(4))
		g.Expect(chromedp.Do(ctx, chromedp.Click(chromedp.CSS("#only-differences")))).To(Succeed())
		g.Expect(visible(ctx, "#matrix tbody th")).To(Equal([]string{"session-life", "subscription"}))

		g.Expect(visible(ctx, "#run1-0 .chart")).To(BeEmpty(), "a pass starts folded")
		g.Expect(chromedp.Do(ctx, chromedp.Click(chromedp.CSS(`#matrix a[href="#run1-0"]`)))).To(Succeed())
		g.Expect(chromedp.Run(ctx, chromedp.Poll[bool](`document.querySelector("#run1-0").checkVisibility()`))).
			To(BeTrue())
		g.Expect(visible(ctx, "#run1-0 .chart .state")).
			To(Equal([]string{"start", "ready", "drain", "fail", "image-error", "complete"}))
		g.Expect(visible(ctx, "#run1-0 .chart .badge")).
			To(Equal([]string{"Progressing", "Healthy", "Progressing", "Degraded", "Degraded", "Healthy"}))
		g.Expect(visible(ctx, "#run1-0 .lag")).To(And(HaveLen(6), HaveEach("250 ms")))

		// The states are a second apart, so Argo's answer belongs a quarter of the way to the next.
		g.Expect(chromedp.Run(ctx, chromedp.Evaluate[float64](`{
			const left = (lane, i) => document.querySelectorAll("#run1-0 ." + lane)[i].getBoundingClientRect().left;
			(left("argo", 1) - left("kubernetes", 1)) / (left("kubernetes", 2) - left("kubernetes", 1))
		}`))).To(BeNumerically("~", 0.25, 0.01))
	})

	for name, test := range pageTests {
		t.Run(name, func(t *testing.T) { test(ctx, t, NewWithT(t)) })
	}
}
