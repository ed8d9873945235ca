package explore

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/pm"
)

// classSamples has a member of each of Lua's character classes.
var classSamples = map[byte]byte{
	'a': 'a', 'c': '\n', 'd': '1', 'l': 'a', 'p': '.', 's': ' ', 'u': 'A', 'w': 'a', 'x': 'a',
}

// samplesOf returns a shortest text that a Lua pattern matches, and one that has each optional part too.
func samplesOf(pattern string) []string {
	var shortest, fuller []byte
	for rest := strings.TrimPrefix(pattern, "^"); rest != "" && rest != "$"; {
		var item string
		switch item, rest = nextItem(rest); {
		case item == "(" || item == ")":
		case strings.HasPrefix(item, "%b"):
			shortest, fuller = append(shortest, item[2:]...), append(fuller, item[2:]...)
		default:
			sample, optional := sampleOf(item), false
			if rest != "" && strings.ContainsAny(rest[:1], "*+-?") {
				optional, rest = rest[0] != '+', rest[1:]
			}
			if fuller = append(fuller, sample); !optional {
				shortest = append(shortest, sample)
			}
		}
	}
	return slices.Compact([]string{string(shortest), string(fuller)})
}

// nextItem cuts off one character, class or set.
func nextItem(pattern string) (item, rest string) {
	end := 1
	switch {
	case strings.HasPrefix(pattern, "%b"):
		end = 4
	case pattern[0] == '%':
		end = 2
	case pattern[0] == '[':
		for end < len(pattern) && (pattern[end] != ']' || end == 1) {
			if pattern[end] == '%' {
				end++
			}
			end++
		}
		end++
	}
	end = min(end, len(pattern))
	return pattern[:end], pattern[end:]
}

func sampleOf(item string) byte {
	switch {
	case item == ".":
		return 'a'
	case len(item) == 1:
		return item[0]
	case item[0] == '%' && classSamples[item[1]] != 0:
		return classSamples[item[1]]
	case item[0] == '%' && classSamples[item[1]|0x20] == 0:
		return item[1]
	}
	// For a set or a complement, Lua's own matcher picks, among the characters that a name may have first.
	for _, candidate := range []byte("abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:, =@") {
		if found, _ := pm.Find(item, []byte{candidate}, 0, 1); len(found) > 0 {
			return candidate
		}
	}
	return item[1]
}
