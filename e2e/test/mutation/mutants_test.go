package mutation

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/base/input"
)

type mutant struct {
	change, script string
}

var (
	tokenPattern     = regexp.MustCompile(`--.*|"[^"\n]*"|'[^'\n]*'|\w+|[=~<>]=|\.\.|\S`)
	conditionPattern = regexp.MustCompile(`\b(?:if|elseif) (.+?) then\b`)
	linePattern      = regexp.MustCompile(`(?m)^ *[^ \n-].*$`)
	namePattern      = regexp.MustCompile(`^[A-Za-z]\w*$`)

	statuses = []string{`"Healthy"`, `"Progressing"`, `"Degraded"`, `"Unknown"`}
	swaps    = map[string][]string{
		"==": {"~="}, "~=": {"==", ">", "<"}, ">=": {">", "<"}, "<=": {"<", ">"}, "<": {"<=", ">="},
		">":   {">=", "<", "~="},
		"and": {"or"}, "or": {"and"}, "not": {""}, "true": {"false"}, "false": {"true"}, "return": {"local _ ="},
	}
)

// mutantsOf returns every script that differs from the original by one small change and still compiles.
func mutantsOf(script string) []mutant {
	var mutants []mutant
	replace := func(start, end int, replacements ...string) {
		for _, replacement := range replacements {
			changed := script[:start] + replacement + script[end:]
			if changed != script && input.CheckSyntax("mutant", changed) == nil {
				line, column := strings.Count(script[:start], "\n")+1, start-strings.LastIndex(script[:start], "\n")
				mutants = append(mutants,
					mutant{fmt.Sprintf("%d:%d: `%s` to `%s`", line, column, script[start:end], replacement), changed})
			}
		}
	}
	for _, at := range tokenPattern.FindAllStringIndex(script, -1) {
		replace(at[0], at[1], replacementsFor(script[at[0]:at[1]])...)
	}
	for _, at := range conditionPattern.FindAllStringSubmatchIndex(script, -1) {
		// Not a bare false: at the end of a loop's body, gopher-lua compiles that into an endless loop.
		replace(at[2], at[3], "true", "1 == 0")
	}
	for _, at := range linePattern.FindAllStringIndex(script, -1) {
		replace(at[0], at[1], "")
	}
	return mutants
}

func replacementsFor(token string) []string {
	if number, err := strconv.Atoi(token); err == nil {
		return []string{strconv.Itoa(number + 1), strconv.Itoa(number - 1)}
	}
	switch {
	case swaps[token] != nil:
		return swaps[token]
	case slices.Contains(statuses, token):
		return statuses
	case strings.HasSuffix(token, `$"`):
		return []string{`"mutant"`, strings.Replace(token, "$", "", 1)}
	case token[0] == '"' || token[0] == '\'':
		return []string{`"mutant"`}
	case namePattern.MatchString(token):
		return []string{"mutant"}
	}
	return nil
}
