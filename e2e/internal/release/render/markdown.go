package render

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"argohealth/e2e/internal/base/sanitize"
)

// codeBlock starts a line of an indented code block, which has no closing fence for a message to imitate.
const codeBlock = "    "

// markup is whatever can start a tag, link, image, span or table cell inside a line.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&:]")

func writeMarkdown(w io.Writer, p page) error {
	var md strings.Builder
	fmt.Fprintf(&md, "## argohealth %s\n\n%s\n\n%s\n", p.Headline(), p.Tally, p.runGrid().markdown())
	if p.IsMatrix() {
		fmt.Fprintf(&md, "%s. %s.\n\n%s\n", p.Differences(), p.Contrasts(), p.matrixGrid().markdown())
	}
	for _, r := range p.Runs {
		fmt.Fprintf(&md, "### Argo CD %s\n\n", escape(r.Label))
		if r.Problem() != "" {
			fmt.Fprintf(&md, "**error** in the run\n\n%s\n", quote(codeBlock, r.Problem()))
		}
		if findings := r.OfflineText(); findings != "" {
			fmt.Fprintf(&md, "**%s** in the offline suite\n\n%s\n", r.Offline.Outcome(), quote(codeBlock, findings))
		}
		if advice := r.Advice(); len(advice) > 0 {
			fmt.Fprintf(&md, "**advice** from the live scenarios\n\n%s\n", quote(codeBlock, strings.Join(advice, "\n")))
		}
		for _, result := range r.NotPassed() {
			fmt.Fprintf(&md, "**%s** %s\n\n%s\n", escape(string(result.Outcome)), escape(result.Scenario),
				quote(codeBlock, result.Reason))
		}
		if r.Evidence.Folder != "" {
			fmt.Fprintf(&md, "The evidence is in %s, from the folder of this file.\n\n", escape(r.Evidence.Folder))
		}
		switch {
		case len(r.Table) == 0:
		case p.IsMatrix():
			md.WriteString(folded("The worker table: "+r.Rows(), r.workerGrid()))
		default:
			md.WriteString(r.workerGrid().markdown() + "\n")
		}
		if !p.IsMatrix() {
			md.WriteString(folded("Every scenario", r.scenarioGrid()))
		}
		md.WriteString(folded("Versions and digests", r.factGrid()))
	}
	_, err := io.WriteString(w, md.String())
	return err
}

func (r run) scenarioGrid() grid {
	g := grid{{"Scenario", "Outcome", "Time", "Claim"}}
	for _, result := range r.Results {
		g = append(g, []string{result.Scenario, string(result.Outcome), seconds(result.Seconds), result.Claim})
	}
	return g
}

func folded(summary string, g grid) string {
	return fmt.Sprintf("<details><summary>%s</summary>\n\n%s\n</details>\n\n", summary, g.markdown())
}

func (g grid) markdown() string {
	var md strings.Builder
	for i, row := range g {
		for _, value := range row {
			md.WriteString("| " + escape(value) + " ")
		}
		md.WriteString("|\n")
		if i == 0 {
			md.WriteString(strings.Repeat("| --- ", len(row)) + "|\n")
		}
	}
	return md.String()
}

func escape(text string) string {
	return markup.ReplaceAllString(sanitize.Line(strings.Join(strings.Fields(text), " ")), `\$0`)
}
