package explore

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"argohealth/e2e/internal/argo/luatrace"
)

// This file guesses the values of a field that would turn a comparison the other way. Every guess is run, so a wrong
// one costs little, and each rule offers several.

// maxText bounds the strings that are made to pass a test of their length.
const maxText = 1 << 16

// valuesFor returns new values for a field that is now current, or that would be if it were set.
func valuesFor(current any, c luatrace.Comparison, computed bool) []any {
	text, isText := current.(string)
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		var values []any
		for _, moved := range timesFor(at, c) {
			values = append(values, moved.UTC().Format(time.RFC3339))
		}
		return values
	}
	switch other := c.Other.(type) {
	case string:
		if !isText {
			return []any{other}
		}
		return toAny(textsFor(text, c, computed))
	case float64:
		if number, isNumber := asNumber(current); isNumber {
			return toAny(numbersFor(number, c, computed))
		}
		if isText && computed {
			return toAny(textsForNumber(text, c))
		}
		return nil
	}
	return []any{c.Other}
}

func toAny[T any](values []T) []any {
	converted := make([]any, len(values))
	for i, value := range values {
		converted[i] = value
	}
	return converted
}

func asNumber(value any) (float64, bool) {
	number, err := strconv.ParseFloat(fmt.Sprint(value), 64)
	return number, err == nil
}

func textsFor(current string, c luatrace.Comparison, computed bool) []string {
	tested, _ := c.Value.(string)
	other, _ := c.Other.(string)
	parts := []string{other}
	switch {
	case c.Relation == luatrace.Matches:
		parts = samplesOf(other)
	case c.Relation == luatrace.Orders && other != "":
		return []string{other, other + "x", other[:len(other)-1]}
	case c.Relation == luatrace.Equals && tested == other:
		return []string{current + "x", "x"}
	case c.Relation == luatrace.Equals && !computed:
		return parts
	}
	// The script looks at a part of the field. A name may not begin or end with all that it may hold.
	texts := []string{"x"}
	for _, part := range parts {
		texts = append(texts, part, part+"x", "x"+part, "x"+part+"x", current+part, part+current)
		// It may cut the field at a separator.
		for _, separator := range []string{"/", ".", "-", "_", ":", ","} {
			texts = append(texts, "x"+separator+part, part+separator+"x")
		}
	}
	if c.Relation == luatrace.Matches {
		// A pattern may allow fewer characters than the field does.
		for _, character := range ".-_/: A1" {
			texts = append(texts, current+string(character)+"x", string(character)+current)
		}
	}
	if c.Relation == luatrace.Equals && tested != "" {
		texts = append(texts, strings.Replace(current, tested, other, 1))
		// Or it has put something around the field.
		if before, after, found := strings.Cut(tested, current); found {
			texts = append(texts, strings.TrimSuffix(strings.TrimPrefix(other, before), after))
		}
	}
	return texts
}

func numbersFor(current float64, c luatrace.Comparison, computed bool) []float64 {
	tested, wasNumber := c.Value.(float64)
	other, _ := c.Other.(float64)
	targets := []float64{other}
	if computed && wasNumber {
		targets = append(targets, current+other-tested, current-other+tested, other*100)
		if tested != 0 {
			targets = append(targets, math.Round(current*other/tested))
		}
	}
	var numbers []float64
	for _, factor := range []float64{2, 3, 4, 5, 10, 60, 100, 1000, 1024} {
		if computed && wasNumber && tested != current {
			numbers = append(numbers, math.Round(current+(other-tested)/factor))
		}
	}
	for _, target := range targets {
		numbers = append(numbers, math.Floor(target), math.Floor(target)+1, math.Ceil(target)-1)
	}
	return numbers
}

// textsForNumber is for a number that was parsed out of a text, or that is its length.
func textsForNumber(current string, c luatrace.Comparison) (texts []string) {
	tested, _ := c.Value.(float64)
	for _, target := range numbersFor(0, c, false) {
		spelt := strconv.FormatFloat(target, 'f', -1, 64)
		texts = append(texts, spelt, strings.Replace(current, strconv.FormatFloat(tested, 'f', -1, 64), spelt, 1))
		if length := int(target); int(tested) == len(current) && length >= 0 && length < maxText {
			texts = append(texts, (current + strings.Repeat("x", length))[:length])
		}
	}
	return texts
}

// timesFor moves a timestamp or the clock. A number may be an age in any unit, so each is tried, both ways.
func timesFor(current time.Time, c luatrace.Comparison) (times []time.Time) {
	switch other := c.Other.(type) {
	case string:
		const earliest = "0001-01-01T00:00:00Z"
		if at, err := time.Parse(time.RFC3339, other+earliest[min(len(other), len(earliest)):]); err == nil &&
			len(other) >= 4 {
			times = append(times, at, at.Add(-time.Second), at.Add(time.Second), at.AddDate(0, 0, 1))
		}
	case float64:
		tested, _ := c.Value.(float64)
		distance := math.Abs(other - tested)
		for _, unit := range []float64{1, 60, 3600, 86400} {
			for _, seconds := range []float64{distance * unit, (distance + 1) * unit} {
				if seconds < 100*365*86400 {
					shift := time.Duration(seconds) * time.Second
					times = append(times, current.Add(shift), current.Add(-shift))
				}
			}
		}
	}
	return times
}

// like converts a value to the type of a field's example, and gives nil if it has no such form.
func like(example, value any) any {
	number, isNumber := value.(float64)
	switch example := example.(type) {
	case string:
		if isNumber {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
		return fmt.Sprint(value)
	case int64, float64:
		if number, ok := asNumber(value); ok && math.Abs(number) < 1<<53 {
			return int64(number)
		}
	case Object:
		if len(example) == 0 { // nothing is known of it
			return value
		}
	case bool:
		if truth, err := strconv.ParseBool(fmt.Sprint(value)); err == nil {
			return truth
		}
	}
	return nil
}
