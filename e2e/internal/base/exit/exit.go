// Package exit ties errors to the exit codes that every command shares.
package exit

import (
	"errors"
	"fmt"
)

// Code is the exit status of a command.
type Code int

// The exit codes. Only Conformant and NotConformant are verdicts.
const (
	Conformant    Code = 0
	NotConformant Code = 1
	BadInput      Code = 2
	Environment   Code = 3
)

type codedError struct {
	error
	code Code
}

func (e codedError) Unwrap() error { return e.error }

// NotConformantf reports that the thing under test is wrong.
func NotConformantf(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), NotConformant}
}

// BadInputf reports a mistake in a flag or a file.
func BadInputf(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), BadInput}
}

// CodeOf returns the outermost code in err. An error that nobody classified is
// a failure of the environment, so that it can never be read as a verdict.
func CodeOf(err error) Code {
	if err == nil {
		return Conformant
	}
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	return Environment
}
