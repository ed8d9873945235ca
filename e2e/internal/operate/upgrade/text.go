package upgrade

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/sanitize"
)

// WriteText writes the report for a terminal.
func (r Report) WriteText(w io.Writer) error {
	p := page{bufio.NewWriter(w), r}
	p.line("Argo CD %s to %s, with %s", r.From, r.To, r.Configuration)
	if r.Overview != nil {
		p.overview()
	} else {
		p.objects()
	}
	return p.out.Flush()
}

type page struct {
	out *bufio.Writer
	Report
}

// line keeps names and messages, which are other people's, from breaking the line or reaching the terminal.
func (p page) line(format string, args ...any) {
	_, _ = p.out.WriteString(sanitize.Line(strings.TrimRight(fmt.Sprintf(format, args...), " ")) + "\n")
}

// section writes nothing for an empty list.
func section[T any](p page, title string, items []T, write func(T)) {
	if len(items) > 0 {
		p.line("")
		p.line("%s (%d)", title, len(items))
	}
	for _, item := range items {
		write(item)
	}
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func (p page) overview() {
	for _, group := range []struct {
		change Change
		title  string
	}{{Added, "New bundled checks"}, {Changed, "Changed bundled checks"}, {Removed, "Removed bundled checks"}} {
		changes := where(p.Bundled, func(c BundleChange) bool { return c.Change == group.change })
		section(p, group.title, changes, func(c BundleChange) {
			switch {
			case c.To != "" && c.To != c.Kind:
				p.line("  %s, now by %s", c.Kind, c.To)
			case c.From != "" && c.From != c.Kind:
				p.line("  %s, before by %s", c.Kind, c.From)
			default:
				p.line("  %s", c.Kind)
			}
		})
	}
	section(p, "Differences in Argo CD itself", p.Differences, func(d argoversion.Difference) {
		p.line("  Since %s: %s", d.Since, d.Summary)
	})
	section(p, "Overrides that hide a new or changed check", p.Hidden, func(h Hidden) {
		p.line("  %s hides the %s %s check for %s", h.Override, h.Change, h.Check, h.Kind)
	})
	section(p, "Not known", p.Overview.NotKnown, func(gap Gap) {
		p.line("  %s", gap.Reason)
		for _, kind := range gap.Kinds {
			if kind == "*" {
				kind = "every kind"
			}
			p.line("    %s", kind)
		}
	})
	p.line("")
	switch {
	case len(p.Bundled)+len(p.Differences) > 0:
		p.line("Name files of objects to see whose health changes.")
	case len(p.Overview.NotKnown) > 0:
		p.line("The bundled checks are the same. Whether anything else differs is not known.")
	default:
		p.line("The two releases have the same checks.")
	}
}

func (p page) objects() {
	with := func(outcome Outcome) []Object {
		return where(p.Objects, func(o Object) bool { return o.Outcome == outcome })
	}
	section(p, "The status changes", with(StatusChanges), p.object)
	section(p, "Only the message changes", with(MessageChanges), p.object)
	notKnown, alike := with(NotKnown), func(o Object) bool { return o.From.equals(o.To) }
	presumedAlike := where(notKnown, alike)
	section(p, "Not known, and presumed to change", slices.DeleteFunc(notKnown, alike), p.object)
	p.doubts(presumedAlike)
	p.line("")
	p.line("%s: %d with another status, %d with only another message, %d unchanged, %d not known.",
		counted(len(p.Objects)), p.Summary.StatusChanges, p.Summary.MessageChanges, p.Summary.Unchanged,
		p.Summary.NotKnown)
}

func (p page) object(o Object) {
	p.line("  %s %s", o.Kind, strings.TrimPrefix(o.Namespace+"/"+o.Name, "/"))
	width := max(len(p.From), len(p.To))
	for i, answer := range []Answer{o.From, o.To} {
		p.line("    %-*s  %-11s  %s", width, []string{p.From, p.To}[i], cmp.Or(answer.Status, "no health"),
			strings.TrimSpace(answer.Message))
	}
	for _, cause := range o.Causes {
		p.line("    %s", cause.Summary)
	}
	for _, doubt := range o.doubts() {
		p.line("    %s", doubt)
	}
}

// doubts counts objects by reason and kind, because one reason can hold for thousands.
func (p page) doubts(objects []Object) {
	if len(objects) == 0 {
		return
	}
	byReason := map[string]map[string]int{}
	for _, o := range objects {
		for _, reason := range o.doubts() {
			if byReason[reason] == nil {
				byReason[reason] = map[string]int{}
			}
			byReason[reason][o.Kind]++
		}
	}
	p.line("")
	p.line("Not known (%d)", len(objects))
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		p.line("  %s", reason)
		for _, kind := range slices.Sorted(maps.Keys(byReason[reason])) {
			p.line("    %s: %s", kind, counted(byReason[reason][kind]))
		}
	}
}

func (o Object) doubts() []string {
	return where(slices.Compact([]string{o.From.Doubt, o.To.Doubt}), func(doubt string) bool { return doubt != "" })
}
