package configfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
)

// templateMark is how Helm, Jinja, Terraform, envsubst and ytt set a value in. Some of these are valid Lua or YAML too,
// so a mark only explains a text that cannot be read.
var templateMark = regexp.MustCompile(`\{\{|\{%|[$%]\{|<%|<path:|#@`)

// programs says how to get manifests out of the files that are no YAML at all, by their extension.
var programs = map[string]string{
	".tf": terraform, ".tfvars": terraform, ".hcl": terraform, ".jsonnet": jsonnet, ".libsonnet": jsonnet,
	".cue": "CUE. Render it first with `cue export --out yaml`",
}

const (
	terraform = "Terraform. Render the values first, for example with `terraform console`, or take the ConfigMap " +
		"from " +
		"the cluster with `kubectl get configmap argocd-cm -o yaml`"
	jsonnet = "Jsonnet. Render it first with `jsonnet` or `tk show`"
)

func templateFinding(at finding.Position, key string) finding.Finding {
	return finding.Finding{
		Rule: finding.Template, Severity: finding.Error, Position: at, Key: key,
		Message: "This is a template. Render it first, for example with `helm template`, `helmfile build` " +
			"or `argocd appset generate`, and give the result.",
	}
}

// markAt returns where a text first looks like a template.
func (t *Text) markAt() (finding.Position, bool) {
	mark := templateMark.FindStringIndex(t.Content)
	if mark == nil {
		return finding.Position{}, false
	}
	return t.Position(strings.Count(t.Content[:mark[0]], "\n") + 1), true
}

// failure explains a text that is not YAML.
func (t *Text) failure(err error) finding.Finding {
	if at, isTemplate := t.markAt(); isTemplate {
		return templateFinding(at, "")
	}
	return t.unreadable(err)
}

var lineInError = regexp.MustCompile(`^(?:yaml: )?line (\d+): `)

func (t *Text) unreadable(err error) finding.Finding {
	cause, line := strings.TrimPrefix(err.Error(), t.File+": "), 1
	if match := lineInError.FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1])
		cause = strings.TrimPrefix(cause, match[0])
	}
	return finding.Finding{
		Rule: finding.Unreadable, Severity: finding.Error, Position: t.Position(line),
		Message: "This cannot be read: " + cause + ".",
	}
}

// templated reports whether a setting about health still has to be rendered.
func (s Setting) templated() (finding.Position, bool) {
	if !isHealthKey(s.Key) || s.Value == nil {
		return s.At, false
	}
	at, hasMark := s.Value.markAt()
	switch split, _ := argocm.ParseSplitKey(s.Key); {
	case templateMark.MatchString(s.Key):
		return s.At, true
	case split.Type == argocm.HealthType:
		return at, s.Value.isTemplatedScript()
	case s.Entries == nil:
		return at, hasMark
	}
	return at, slices.ContainsFunc(s.Entries, func(e Entry) bool {
		return templateMark.MatchString(e.Name) || e.Script != nil && e.Script.isTemplatedScript()
	})
}

func (t *Text) isTemplatedScript() bool {
	if !templateMark.MatchString(t.Content) {
		return false
	}
	// Lua has {{ too, so the mark must be on the line that does not compile.
	line, problem := input.SyntaxProblem(t.Content)
	return problem != nil && templateMark.MatchString(t.Line(line))
}
