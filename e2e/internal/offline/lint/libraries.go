package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
)

var stringMethod = regexp.MustCompile(
	`object\(string\) with key '(byte|find|format|gfind|gmatch|gsub|len|lower|match|rep|reverse|sub|upper)'`)

// libraries returns the lines on which the script uses each library that it does not have.
func (s *script) libraries() map[string][]int {
	used := maps.Clone(s.usage.Globals)
	maps.DeleteFunc(used, func(name string, _ []int) bool {
		return luavm.Defines(name, s.OpenLibs) || !luavm.Defines(name, true)
	})
	return used
}

// lintLibraries reports whether open libraries cure a crash.
func (s *script) lintLibraries(f fault) bool {
	isAboutName := aboutNil.MatchString(f.problem) && len(s.libraries()) > 0 || strings.HasPrefix(f.problem, "module ")
	if s.OpenLibs || !isAboutName && !(s.usage.CallsMethods && stringMethod.MatchString(f.problem)) ||
		faultIn(run(luavm.Script{Text: s.Text, OpenLibs: true}, f.Input, luavm.Coverage)) == faultIn(f.Answer) {
		return false
	}
	if s.isFirst(finding.NeedsOpenLibs) {
		s.reportLibraries(f.line, s.witness(f, nil), f.problem)
	}
	return true
}

func (s *script) lintUnreachedLibraries() {
	used := s.libraries()
	for _, name := range slices.Sorted(maps.Keys(used)) {
		for _, line := range used[name] {
			if slices.Contains(s.unreached, line) && !s.usage.Tested[name] && !s.usage.Tested["pcall"] &&
				s.isFirst(finding.NeedsOpenLibs) {
				s.reportLibraries(line, explore.Input{}, name+" is nil")
			}
		}
	}
}

func (s *script) reportLibraries(line int, witness explore.Input, problem string) {
	severity, fix := finding.Error, "Set "+s.OpenLibsSetting()+"."
	if s.openedElsewhere != "" {
		severity, fix = finding.Advice, fmt.Sprintf("Unless %s always goes with this file, set %s.", s.openedElsewhere,
			s.OpenLibsSetting())
	}
	s.report(finding.NeedsOpenLibs, severity, line, witness,
		"The script needs open libraries, which are off, and crashes: %s. %s", problem, fix)
}
