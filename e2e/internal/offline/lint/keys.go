package lint

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
)

// override is a script or a useOpenLibs, as it is written.
type override struct {
	name, key string
	at        finding.Position
	// script is nil for a useOpenLibs.
	script   *configfile.Text
	isLegacy bool
}

func overridesOf(source *configfile.Source) (all []override) {
	effective, scripted := source.Effective(), map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(effective)) {
		setting := effective[key]
		switch split, _ := argocm.ParseSplitKey(key); {
		case split.Type == argocm.HealthType && setting.Value.Content != "":
			all = append(all, override{name: split.Name, key: key, at: setting.At, script: setting.Value})
		case split.Type == argocm.OpenLibsType:
			all = append(all, override{name: split.Name, key: key, at: setting.At})
		}
		for _, entry := range setting.Entries {
			o := override{entry.Name, argocm.LegacyEntryKey(entry.Name), entry.At, entry.Script, true}
			if source.Shape == configfile.Scripts {
				o.key = ""
			}
			// An entry without a script still takes the place of an earlier one of its name.
			_, opens := entry.Fields[configfile.OpenLibsField]
			if opens = opens || scripted[entry.Name]; opens || entry.Script != nil {
				scripted[entry.Name] = true
				all = append(all, o)
			}
		}
	}
	return all
}

// spell writes another name in the way in which this override's is written.
func (o override) spell(name string) string {
	if split, isSplit := argocm.ParseSplitKey(o.key); isSplit && !o.isLegacy {
		return argocm.SplitKey{Type: split.Type, Name: name}.String()
	}
	return name
}

// configuration is one Source being linted.
type configuration struct {
	*configfile.Source
	kinds kinds
	// evaluator has every key that Argo CD and Kubernetes accept, and refused the others.
	evaluator *evaluate.Evaluator
	refused   map[string]bool

	findings finding.List
	scripts  int
}

func newConfiguration(source *configfile.Source, known kinds) *configuration {
	c := &configuration{Source: source, kinds: known, refused: map[string]bool{}}
	data := source.Data()
	for key, setting := range source.Effective() {
		if !c.accepts(setting) {
			c.refused[key] = true
			delete(data, key)
		}
	}
	c.evaluator, _ = evaluate.New(data) // Argo CD reads each key on its own
	return c
}

func (c *configuration) report(rule finding.Rule, severity finding.Severity, o override, format string, args ...any) {
	c.findings = append(c.findings, finding.Finding{
		Rule: rule, Severity: severity, Position: o.at, Key: o.key, Kind: o.name, Message: fmt.Sprintf(format, args...),
	})
}

// lintKeys returns the scripts that Argo CD can run.
func (c *configuration) lintKeys() (runnable []override) {
	overrides := overridesOf(c.Source)
	var wildcards []override
	namesakes := map[string][]override{}
	for _, o := range overrides {
		namesakes[o.name] = append(namesakes[o.name], o)
	}
	for _, o := range overrides {
		namesakes[o.name] = namesakes[o.name][1:]
		isLive := !c.refused[o.key] && !(o.isLegacy && c.refused[argocm.LegacyKey]) && c.canMatch(o)
		if o.script == nil {
			continue
		}
		c.scripts++
		if isLive = !c.isHidden(o, namesakes[o.name]) && isLive; isLive && argocm.IsWildcard(o.name) {
			wildcards = append(wildcards, o)
		}
		if c.compiles(o) && isLive {
			runnable = append(runnable, o)
		}
	}
	c.lintOverlaps(wildcards)
	c.lintLegacyFields()
	return runnable
}

var (
	bareStar    = regexp.MustCompile(`(?m)^\s*\*\S*:`)
	nestedLua   = regexp.MustCompile(`(?m)^\s*health\.lua(\.useOpenLibs)?:`)
	nearSetting = regexp.MustCompile(
		`(?i)^resources?[._]?customi[sz]ations?(?:[._](health|useOpenLibs)(?:[._](.+))?)?$`)
)

// accepts reports a key that Kubernetes or Argo CD refuses, or that Argo CD passes over.
func (c *configuration) accepts(setting configfile.Setting) bool {
	split, isSplit := argocm.ParseSplitKey(setting.Key)
	o := override{name: split.Name, key: setting.Key, at: setting.At}
	near := nearSetting.FindStringSubmatch(setting.Key)
	switch refusal := evaluate.Refusal(setting.Key, setting.Value.Content); {
	case len(validation.IsConfigMapKey(setting.Key)) > 0:
		fix := "A key has only letters, digits, '-', '_' and '.', and at most 253 of them."
		if isSplit && argocm.IsWildcard(split.Name) {
			fix = fmt.Sprintf("Only the legacy block takes wildcards: move it there, as the entry %q of %s.",
				split.Name, argocm.LegacyKey)
		} else if isSplit && strings.Contains(setting.Key, "/") {
			split.Name = cmp.Or(c.kinds.doubt(split.Name).meant, split.Name)
			fix = fmt.Sprintf("Join the group and the kind with _, without a version, as in %s.", split)
		}
		c.report(finding.IllegalKey, finding.Error, o,
			"Kubernetes refuses this key, and the whole ConfigMap with it. %s", fix)
	case refusal != nil:
		fix := explainRefusal(setting, split, &o)
		c.report(finding.BrokenEntry, finding.Error, o, "This makes Argo CD refuse every override, and a controller "+
			"that starts with it exits: %v. %s", refusal, fix)
	case near != nil && !isSplit && setting.Key != argocm.LegacyKey:
		meant := argocm.LegacyKey
		if near[2] != "" {
			meant += "." + near[1] + "." + near[2]
		} else if near[1] != "" {
			meant += ", or one " + argocm.LegacyKey + "." + near[1] + ".GROUP_KIND for each kind"
		}
		c.report(finding.DeadKey, finding.Error, o, "Argo CD never reads a key of this name. The key is %s.", meant)
	default:
		return true
	}
	return false
}

// explainRefusal returns the fix, and moves the finding to the line at fault if it can tell.
func explainRefusal(setting configfile.Setting, split argocm.SplitKey, o *override) string {
	text := setting.Value.Content
	switch star := bareStar.FindStringIndex(text); {
	case setting.Key == argocm.LegacyKey && star != nil:
		o.at = setting.Value.Position(strings.Count(text[:star[1]], "\n") + 1)
		return "A key that starts with * needs quotes, because YAML takes it for an alias."
	case setting.Key == argocm.LegacyKey:
		return "Make it YAML in which each group/Kind holds health.lua, a string."
	case strings.Count(split.Name, "/") > 1:
		return "A key has one _, between the group and the kind, and no version."
	case split.Type == argocm.OpenLibsType:
		return `Set it to "true" or "false".`
	case strings.Contains(strings.ToLower(split.Type), "health"):
		return fmt.Sprintf("The key is %s.", argocm.SplitKey{Type: argocm.HealthType, Name: split.Name})
	case strings.Contains(strings.ToLower(split.Type), "libs"):
		return fmt.Sprintf("The key is %s.", argocm.SplitKey{Type: argocm.OpenLibsType, Name: split.Name})
	}
	return "Correct or remove it."
}

func (c *configuration) canMatch(o override) bool {
	doubt := c.kinds.doubt(o.name)
	if doubt.cause == "" {
		return true
	}
	fix := "Write the group and the kind as `kubectl api-resources` gives them."
	if doubt.meant != "" {
		fix = fmt.Sprintf("The key that was meant is %s.", o.spell(doubt.meant))
	}
	switch kind := argocm.KindOf(doubt.meant); {
	case o.script == nil:
	case doubt.meant == "Pod":
		fix += " Do not just rename it: it would then replace the check of every Pod, and each Pod for which it " +
			"returns nothing would lose its health. Make it answer for all of them first, as `argohealth check` tests."
	case health.GetHealthCheckFunc(kind.WithVersion("")) != nil || evaluate.BundledScript(kind) != "":
		fix += " Under that key it replaces Argo CD's own check of every " + kind.Kind + "."
	}
	if doubt.isCertain {
		c.report(finding.DeadKey, finding.Error, o, "Argo CD never matches this key: %s. %s", doubt.cause, fix)
	} else {
		c.report(finding.DeadKey, finding.Advice, o, "This key may match nothing: %s. %s", doubt.cause, fix)
	}
	c.findings[len(c.findings)-1].Meant = doubt.meant
	return !doubt.isCertain
}

// isHidden reports a script of the legacy block that a later entry or a key of its own replaces.
func (c *configuration) isHidden(o override, later []override) bool {
	for _, other := range later {
		if other.script == nil && !other.isLegacy || c.refused[other.key] {
			continue
		}
		isSame := other.script != nil && other.script.Content == o.script.Content
		switch {
		case c.Shape == configfile.Scripts:
			continue
		case other.isLegacy:
			c.findings = append(c.findings, configfile.Duplicate(o.key, o.at, other.at, isSame))
		case !strings.Contains(other.script.Content, o.script.Content): // or else a merge has copied it there
			c.report(finding.DuplicateKey, finding.Advice, o, "This script is never run, because %s hides it. "+
				"Remove one of them.", other.key)
		}
		return true
	}
	return false
}

func (c *configuration) compiles(o override) bool {
	line, problem := input.SyntaxProblem(o.script.Content)
	if problem == nil {
		return true
	}
	code, fix := o.script.Line(line), "Correct the syntax."
	switch {
	case nestedLua.MatchString(o.script.Content):
		fix = "A split key holds bare Lua; health.lua belongs in the legacy block only. Remove that line."
		if o.isLegacy {
			fix = "The next entry of the block is indented as a part of this script. Indent it less."
		}
	case strings.HasPrefix(o.script.Content, "\ufeff"):
		fix = "Save the file without a byte order mark."
	case strings.Contains(code, "!="):
		fix = "Lua writes != as ~=."
	case strings.HasPrefix(strings.TrimSpace(code), "#"):
		fix = "A comment in Lua starts with --, and a YAML comment cannot stand inside the script."
	}
	o.at = o.script.Position(max(line, 1))
	c.report(finding.Syntax, finding.Error, o, "The script does not compile, so every such object is Unknown: %v. %s",
		problem, fix)
	c.findings[len(c.findings)-1].Code = code
	return false
}

var nearField = regexp.MustCompile(`(?i)health|lua|libs`)

// lintLegacyFields reports the fields that Argo CD drops in silence.
func (c *configuration) lintLegacyFields() {
	for _, entry := range c.Effective()[argocm.LegacyKey].Entries {
		for field, at := range entry.Fields {
			meant := configfile.ScriptField
			if strings.Contains(strings.ToLower(field), "libs") {
				meant = configfile.OpenLibsField
			}
			if nearField.MatchString(field) && !strings.EqualFold(field, meant) {
				c.report(finding.DeadKey, finding.Error,
					override{name: entry.Name, key: argocm.LegacyEntryKey(entry.Name), at: at},
					"Argo CD never reads the field %s of an entry. The field is %s.", field, meant)
			}
		}
	}
}
