package merge

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/parse"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/workload"
)

// combine puts our worker rules in front of the owner's check, or in place of the ones that it has.
func (c *change) combine(owned string) (string, error) {
	if err := input.CheckSyntax("the existing Pod check", owned); err != nil {
		return "", err
	}
	existing, err := argocm.SplitRules(owned)
	if err != nil {
		return "", exit.BadInputf("%s: %w", argocm.PodKey, err)
	}
	block, err := workerRules(c.script, c.workloads)
	if err != nil {
		return "", err
	}
	if err := c.noteLeftOut(existing); err != nil {
		return "", err
	}
	switch existing.Block {
	case block:
	case "":
		c.notef("The existing Pod check is kept below the worker rules, and still decides for every other Pod.")
	default:
		c.notef("The worker rules are replaced. The rest of the Pod check is kept.")
		if was, now := argocm.WorkloadsOf(owned), c.workloads; len(was) > 0 && !argocm.SameWorkers(was, now) {
			c.notef("The workloads were %s, and are now %s.", was, now)
		}
	}
	return existing.Before + block + existing.After, nil
}

// noteLeftOut speaks up when a given check has more than its worker rules, since only those are merged.
func (c *change) noteLeftOut(existing argocm.Rules) error {
	given, err := argocm.SplitRules(c.script)
	if err != nil || !c.isGiven || given.Block == "" {
		return err
	}
	isKept := func(part, kept string) bool {
		return !hasCode(part) || strings.TrimSpace(part) == strings.TrimSpace(kept)
	}
	if !isKept(given.Before, existing.Before) {
		return exit.BadInputf("--health-lua has code above %q, which may bear on the workers, and a merge takes only "+
			"the marked lines; move that code between the markers", argocm.BeginRules)
	}
	if !isKept(given.After, existing.After) {
		c.notef("The part of --health-lua from line %d on, outside the markers, is left out: the existing Pod check "+
			"goes on deciding for other Pods. To install the whole file, remove the existing check first.",
			strings.Count(given.Before+given.Block, "\n")+1)
	}
	return nil
}

func hasCode(script string) bool {
	token, err := parse.NewScanner(strings.NewReader(script), "").Scan(&parse.Lexer{})
	return err != nil || token.Type != parse.EOF
}

// workerRules returns the part of script that answers for workers and lets other Pods fall through.
func workerRules(script string, workloads workload.List) (string, error) {
	rules, err := argocm.SplitRules(script)
	if err != nil {
		return "", err
	}
	if rules.Block != "" {
		return strings.TrimSuffix(rules.Block, "\n") + "\n", nil
	}
	// Somebody else's check answers for every Pod, so the shipped rules say when to ask it.
	shipped, err := argocm.SplitRules(argocm.ShippedFor(workloads))
	if err != nil {
		return "", err
	}
	isWorker := strings.NewReplacer(argocm.BeginRules, "", argocm.EndRules+"\n", "").Replace(shipped.Block)
	return argocm.BeginRules + "\nif (function()" + isWorker + "end)() then return (function(...)\n" +
		strings.TrimSuffix(script, "\n") + "\nend)() end\n" + argocm.EndRules + "\n", nil
}

// openLibNames are the globals that useOpenLibs adds or extends, and the ways to reach them by another name.
var openLibNames = []string{
	"string", "math", "io", "os", "debug", "coroutine", "channel",
	"_G", "getfenv", "getmetatable", "load", "loadstring", "package", "require",
}

// usesOpenLibs reports whether script could tell if open libraries are on. It errs toward yes.
func usesOpenLibs(script string) bool {
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		switch {
		case token.Type == parse.EOF:
			return false
		case err != nil, token.Type == ':': // a method call, most likely on a string
			return true
		case token.Type == parse.TIdent && lexer.PrevTokenType != '.' && slices.Contains(openLibNames, token.Str):
			return true
		}
		lexer.PrevTokenType = token.Type
	}
}
