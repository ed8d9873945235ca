package explore

import (
	"fmt"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/luatrace"
)

// maxDecompositions bounds the ways in which one text is shared out among fields.
const maxDecompositions = 16

// decompose is for a text that the script has joined from several fields, such as a type and a reason. No change of one
// field makes it equal to another text, so each field gets a part of that text.
func (p *proposer) decompose(c luatrace.Comparison) {
	tested, _ := c.Value.(string)
	other, _ := c.Other.(string)
	var fields []luatrace.Path
	for _, origin := range c.Origins {
		if origin.Aspect == luatrace.Value && origin.Computed {
			fields = append(fields, p.trace.Fields[origin.Field])
		}
	}
	if c.Relation != luatrace.Equals || len(fields) < 2 {
		return
	}
	left := maxDecompositions
	var assign func(parts []string, fields []luatrace.Path, edits []Edit)
	assign = func(parts []string, fields []luatrace.Path, edits []Edit) {
		if key := fmt.Sprint(edits); len(parts) == 0 && !p.seen[key] {
			p.seen[key], p.changes, left = true, append(p.changes, change{edits: edits, key: key}), left-1
		}
		for i := 0; i < len(fields) && len(parts) > 0 && left > 0; i++ {
			if value := like(p.value(fields[i]), parts[0]); value != nil {
				assign(parts[1:], fields[i+1:], append(slices.Clip(edits), Edit{fields[i], value}))
			}
		}
	}
	for separator := range strings.SplitSeq("/:|,;=@#+ _-.", "") {
		if parts := strings.Split(other, separator); len(parts) > 1 && strings.Contains(tested, separator) {
			assign(parts, fields, nil)
		}
	}
}
