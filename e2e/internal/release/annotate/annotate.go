// Package annotate prints findings: for a person, for a script, for a test viewer and for a pull request.
package annotate

import (
	"bufio"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/jstemmer/go-junit-report/v2/junit"
	kubeyaml "sigs.k8s.io/yaml"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/finding"
)

// Report is what one command found.
type Report struct {
	Findings finding.List `json:"findings"`
	// Passed is the verdict, and Summary gives the figures behind it.
	Passed  bool   `json:"passed"`
	Summary string `json:"summary"`
	// Unreached are the lines of scripts that no object reached, about which nothing is known.
	Unreached []finding.Position `json:"unreached,omitempty"`
	// Strict says that advice fails too.
	Strict bool `json:"-"`
}

// Formats are the values of --output.
var Formats = []string{"text", "json", "junit", "github"}

// Write prints a report in one of the Formats.
func Write(w io.Writer, format string, r Report) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		r.Findings = append(finding.List{}, r.Findings...)
		err = encoder.Encode(r)
	case "junit":
		err = writeJUnit(out, r)
	case "github":
		writeGitHub(out, r)
	default:
		fmt.Fprint(out, Text(r.Findings))
		fmt.Fprintln(out, r.verdict())
	}
	return cmp.Or(err, out.Flush())
}

func (r Report) verdict() string {
	if r.Passed {
		return "PASS " + sanitize.Line(r.Summary)
	}
	return "FAIL " + sanitize.Line(r.Summary)
}

// Text gives each finding a paragraph, whose indented part is YAML that eval takes.
func Text(findings finding.List) string {
	var text strings.Builder
	for _, f := range findings {
		heading := fmt.Sprintf("%s: %s %s", f.Position, f.Severity, f.Rule)
		if subject := cmp.Or(f.Key, f.Kind); subject != "" {
			heading += " in " + subject
		}
		fmt.Fprintf(&text, "%s\n  %s\n", sanitize.Line(heading), sanitize.Line(f.Message))
		for line := range strings.Lines(evidence(f)) {
			text.WriteString("    " + line)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// maxCode cuts a script that is all on one line.
const maxCode = 200

func evidence(f finding.Finding) (text string) {
	if code := strings.TrimSpace(f.Code); code != "" {
		text = fmt.Sprintf("# line %d: %s\n", f.Line, sanitize.Line(fmt.Sprintf("%.*s", maxCode, code)))
	}
	if !f.At.IsZero() {
		text += "# The script reads the clock, so give eval --at " + f.At.UTC().Format(time.RFC3339) + ".\n"
	}
	if f.Object != nil {
		object, _ := kubeyaml.Marshal(f.Object) // it came from JSON
		text += sanitize.Text(string(object))
	}
	return text
}

func writeJUnit(w io.Writer, r Report) error {
	suite := junit.Testsuite{Name: "argohealth", Time: "0"}
	for _, f := range r.Findings {
		c := junit.Testcase{
			Name:      sanitize.Line(fmt.Sprintf("%s %s (line %d)", f.Rule, cmp.Or(f.Key, f.Kind), f.Line)),
			Classname: sanitize.Line(f.File),
		}
		result := &junit.Result{Type: string(f.Rule), Message: sanitize.Line(f.Message), Data: Text(finding.List{f})}
		if f.Severity == finding.Error || r.Strict {
			c.Failure = result
		} else {
			c.Skipped = result
		}
		suite.AddTestcase(c)
	}
	verdict := junit.Testcase{Name: "verdict", Classname: "argohealth", SystemOut: &junit.Output{Data: r.verdict()}}
	if !r.Passed && suite.Failures == 0 {
		verdict.Failure = &junit.Result{Message: r.verdict()}
	}
	suite.AddTestcase(verdict)
	suites := junit.Testsuites{Name: "argohealth"}
	suites.AddSuite(suite)
	fmt.Fprint(w, xml.Header)
	return suites.WriteXML(w)
}

// GitHub reads a workflow command to the end of its line, and each property to the next comma.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func writeGitHub(w io.Writer, r Report) {
	property := func(text string) string { return escapeProperty.Replace(sanitize.Line(text)) }
	for _, f := range r.Findings {
		level := "warning"
		if f.Severity == finding.Error || r.Strict {
			level = "error"
		}
		title := strings.TrimSuffix(string(f.Rule)+" in "+cmp.Or(f.Key, f.Kind), " in ")
		fmt.Fprintf(w, "::%s file=%s,line=%d,title=%s::%s\n", level, property(filepath.Clean(f.File)), max(f.Line, 1),
			property(title), escapeData.Replace(strings.TrimSpace(sanitize.Line(f.Message)+"\n\n"+evidence(f))))
	}
	// The runner takes ##[ for a command anywhere in a line that is not one already.
	fmt.Fprintln(w, strings.ReplaceAll(r.verdict(), "##[", "## ["))
}
