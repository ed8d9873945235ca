// Package luatrace runs a health check while recording what it does with an object: the fields that it reads, what it
// compares them with, and the lines that run. It knows no kind of object.
package luatrace

import (
	"fmt"
	"strings"
)

// Step is one part of a Path: a key, or without one an index that counts from 0.
type Step struct {
	Key   string
	Index int
}

// Path leads from an object to one of its fields.
type Path []Step

// To returns the path of a child.
func (p Path) To(step Step) Path { return append(p[:len(p):len(p)], step) }

// Keys returns a path that passes through no list.
func Keys(keys ...string) (path Path) {
	for _, key := range keys {
		path = append(path, Step{Key: key})
	}
	return path
}

func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		if step.Key == "" {
			fmt.Fprintf(&text, "[%d]", step.Index)
		} else {
			text.WriteString("." + step.Key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Trace is the record of one run.
type Trace struct {
	// Edges identifies each decision that was taken, together with the calls that led to it.
	Edges []uint64
	// Reached holds indexes into the Lines of the Program.
	Reached []int
	// ReturnLine returned the answer. StatusLine, if not 0, assigned its status before that.
	ReturnLine, StatusLine int

	// The rest is filled in only on request.

	// Fields are those that the script read, present or not.
	Fields      []Path
	Comparisons []Comparison
	ReadsClock  bool
}

// Relation is the way in which a script tests a value.
type Relation int

// The relations. A look-up in a table is one Equals for each of its keys.
const (
	Equals Relation = iota
	Orders
	Matches  // Other is a Lua pattern
	Contains // Other is plain text
)

// Comparison is one test of a value. Value and Other are nil, or a string, a float64 or a bool.
type Comparison struct {
	Relation     Relation
	Value, Other any
	// Origins are what Value may come from. A number has none if the script counted it up itself.
	Origins []Origin
}

// Aspect is the part of a field that a value comes from.
type Aspect int

// The aspects. Clock belongs to no field.
const (
	Value Aspect = iota
	Key
	Length
	Clock
)

// Origin is one source of a value.
type Origin struct {
	// Field is an index into the Fields of the Trace.
	Field  int
	Aspect Aspect
	// Computed says that the value went through an operator or a library on its way.
	Computed bool
}
