package render

import (
	"fmt"
	"strings"
	"time"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
)

// Offline prints what the offline suite found: each finding with its Pod, and the lines that no Pod reached.
// With the script, it quotes the lines that it names.
func Offline(found report.Offline, script string) string {
	var text strings.Builder
	lines := strings.Split(script, "\n")
	quoteLine := func(number int) {
		if script != "" && number >= 1 && number <= len(lines) {
			fmt.Fprintf(&text, "    # line %d: %s\n", number, sanitize.Line(strings.TrimSpace(lines[number-1])))
		}
	}
	for _, f := range found.Findings {
		level := "FAIL"
		if f.Advice {
			level = "ADVICE"
		}
		fmt.Fprintf(&text, "%s %s\n", level, sanitize.Line(f.String()))
		if f.StatusLine != f.Line {
			quoteLine(f.StatusLine)
		}
		quoteLine(f.Line)
		if note := clockNote(f); note != "" {
			fmt.Fprintf(&text, "    # %s\n", note)
		}
		text.WriteString(quote("    ", f.Pod) + "\n")
	}
	if len(found.Unreached) > 0 {
		fmt.Fprintf(&text, "UNREACHED %s\n", found.Coverage())
		for _, number := range found.Unreached {
			quoteLine(number)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func clockNote(f report.Finding) string {
	switch {
	case !f.At.IsZero():
		return "This depends on the clock. To see it, give eval --at " + f.At.UTC().Format(time.RFC3339) + "."
	case f.ReadsClock:
		return "The script reads the clock, so its answer for this Pod can change."
	}
	return ""
}
