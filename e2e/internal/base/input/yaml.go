package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// listBatchBytes is where a List is cut between items. An alias cannot reach across a cut; kubectl writes none.
const listBatchBytes = 256 << 10

// splitYAML cuts at document markers and between the items of a long List. It needs no parser for that:
// in YAML, nothing inside a value may be indented as little as these.
func splitYAML(text *bufio.Reader, emit func(Batch) error) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxBytes)
	var current yamlPiece
	for number := 0; lines.Scan(); number++ {
		line := lines.Bytes()
		switch {
		case current.hasContent && startsWithWord(line, "---"):
			if err := emit(current.objects); err != nil {
				return err
			}
			current = yamlPiece{linesBefore: number}
		case current.startsItem(line) && len(current.text)-current.header > listBatchBytes:
			done := current
			done.unfinished = true
			if err := emit(done.objects); err != nil {
				return err
			}
			current.text = append(make([]byte, 0, cap(done.text)), done.text[:done.header]...)
			current.linesCut += bytes.Count(done.text[done.header:], []byte("\n"))
		}
		if current.add(line); len(current.text) > MaxBytes {
			return fmt.Errorf("line %d: %w", number+1, errTooLarge)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errTooLarge
	case err != nil || !current.hasContent:
		return err
	}
	return emit(current.objects)
}

// yamlPiece is a document, or a List's first lines followed by some of its items.
type yamlPiece struct {
	text                  []byte
	hasContent            bool
	header                int    // the length of text up to the first item
	itemMarker            string // the indentation and dash of an item, while inside the items
	awaitingItems         bool
	unfinished            bool
	linesBefore, linesCut int
}

func (p *yamlPiece) startsItem(line []byte) bool {
	return p.itemMarker != "" && startsWithWord(line, p.itemMarker)
}

func (p *yamlPiece) add(line []byte) {
	content := bytes.TrimLeft(line, " ")
	indent := len(line) - len(content)
	switch {
	case isBlank(content), isMarker(line, "null"): // what yq prints when nothing matches
	case indent == 0 && (content[0] == '%' || isMarker(content, "---") || isMarker(content, "...")):
	case p.awaitingItems && startsWithWord(content, "-"):
		p.awaitingItems, p.header, p.itemMarker = false, len(p.text), string(line[:indent+1])
	case indent == 0 && !p.startsItem(line):
		p.hasContent, p.itemMarker = true, ""
		p.awaitingItems = isMarker(line, "items:") && p.header == 0 && len(p.text) < listBatchBytes
	default:
		p.hasContent, p.awaitingItems = true, false
	}
	p.text = append(append(p.text, line...), '\n')
}

func isBlank(text []byte) bool {
	text = bytes.TrimLeft(text, " \t")
	return len(text) == 0 || text[0] == '#'
}

func isMarker(line []byte, marker string) bool {
	return startsWithWord(line, marker) && isBlank(line[len(marker):])
}

func startsWithWord(line []byte, word string) bool {
	rest, found := bytes.CutPrefix(line, []byte(word))
	return found && (len(rest) == 0 || rest[0] == ' ' || rest[0] == '\t')
}

func (p yamlPiece) objects() ([]*unstructured.Unstructured, error) {
	objects, err := decodeYAML(p.text, p.unfinished)
	if err != nil {
		// Parse again with the missing lines left blank, so that the error has the file's line number.
		blank := func(lines int) []byte { return bytes.Repeat([]byte("\n"), lines) }
		return decodeYAML(slices.Concat(blank(p.linesBefore), p.text[:p.header], blank(p.linesCut), p.text[p.header:]),
			p.unfinished)
	}
	return objects, nil
}

func decodeYAML(text []byte, unfinished bool) ([]*unstructured.Unstructured, error) {
	documents, err := parseDocuments(text, limits{})
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for _, document := range documents {
		value, err := Value(document)
		if err != nil {
			return nil, err
		}
		found, err := objectsIn(value, unfinished)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", document.Content[0].Line, err)
		}
		objects = append(objects, found...)
	}
	return objects, nil
}
