package input

import (
	"bytes"
	"encoding/json"
	"regexp"
	"unicode/utf8"
)

var (
	surrogate  = regexp.MustCompile(`\\u[dD][89abAB]`)
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	jsonEscape = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\.`)
)

// spellOutSurrogates rewrites JSON that escapes a character as a surrogate pair, as Python does with an emoji.
// YAML has no such escape, so it is spelt out and the string padded, which leaves every node where it was.
func spellOutSurrogates(text []byte) []byte {
	if surrogate.Match(text) && json.Valid(text) {
		text = jsonString.ReplaceAllFunc(text, func(quoted []byte) []byte {
			spelt := jsonEscape.ReplaceAllFunc(quoted, spellOutPair)
			return append(spelt, bytes.Repeat([]byte(" "), utf8.RuneCount(quoted)-utf8.RuneCount(spelt))...)
		})
	}
	return text
}

func spellOutPair(escape []byte) []byte {
	var character string
	if len(escape) < len(`\ud800\udc00`) || json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) != nil {
		return escape
	}
	return []byte(character)
}
