// Package input reads users' files: text in any common encoding, YAML and Lua, within stated limits.
// Every error is an exit.BadInput that names the file.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	gopherlua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"argohealth/e2e/internal/base/exit"
)

const (
	// MaxBytes limits a file that is read whole, and each object of a stream.
	MaxBytes = 8 << 20
	// MaxScriptBytes is all that a ConfigMap can hold.
	MaxScriptBytes = 1 << 20
	// MaxScriptTokens bounds nesting too. Past it the Lua compiler, which is quadratic, takes seconds.
	MaxScriptTokens = 30_000
)

// ErrScriptTooLong is why CheckSyntax refuses a script that may well be valid.
var ErrScriptTooLong = fmt.Errorf("the script is longer than the limit of %d tokens", MaxScriptTokens)

// Read returns a file's text as UTF-8 with LF line ends and no byte order mark.
func Read(path string) ([]byte, error) {
	text, err := readText(path, asUTF8)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

func readText(path string, decode func(io.Reader) io.Reader) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	text, err := io.ReadAll(io.LimitReader(decode(file), MaxBytes+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(text) > MaxBytes {
		return nil, exit.BadInputf("%s: larger than the limit of %d MiB", path, MaxBytes>>20)
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, exit.BadInputf("%s: not UTF-8 text; save it as UTF-8", path)
	}
	return text, nil
}

// Open is os.Open with this package's errors.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return file, nil
}

// ReadScript returns a Lua script that Argo CD can compile. Argo itself finds a syntax error only when it evaluates.
// The bytes are the file's own, because other tools install those: what is judged must be what is installed.
func ReadScript(path string) (string, error) {
	text, err := readText(path, func(file io.Reader) io.Reader { return file })
	switch {
	case err != nil:
		return "", err
	case bytes.HasPrefix(text, []byte("\ufeff")):
		return "", exit.BadInputf(
			"%s: starts with a byte order mark, which Argo CD cannot compile; save it as UTF-8 without one", path)
	case len(text) > MaxScriptBytes:
		return "", exit.BadInputf("%s: larger than the %d MiB that a ConfigMap holds", path, MaxScriptBytes>>20)
	case len(bytes.TrimSpace(text)) == 0:
		return "", exit.BadInputf("%s: the script is empty", path)
	}
	if err := CheckSyntax(path, string(text)); err != nil {
		return "", err
	}
	return string(text), nil
}

// CheckSyntax compiles a Lua script without running it.
func CheckSyntax(name, script string) error {
	if HasTooManyTokens(script) {
		return unreadable(name, ErrScriptTooLong)
	}
	chunk, err := parse.Parse(strings.NewReader(script), name)
	if err == nil {
		_, err = gopherlua.Compile(chunk, name)
	}
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		if syntax.Pos.Line == parse.EOF {
			last := strings.Count(strings.TrimRight(script, "\n"), "\n") + 1
			return exit.BadInputf("%s:%d: Lua: %s at the end of the script (line %d)", name, last, syntax.Message, last)
		}
		return exit.BadInputf("%s:%d: Lua: %s near %q (line %[2]d)",
			name, syntax.Pos.Line, syntax.Message, syntax.Token)
	}
	return exit.BadInputf("%s: Lua: %w", name, err)
}

// HasTooManyTokens reports whether a script is past MaxScriptTokens.
func HasTooManyTokens(script string) bool {
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	for range MaxScriptTokens + 1 {
		if token, err := scanner.Scan(lexer); err != nil || token.Type == parse.EOF {
			return false
		}
	}
	return true
}

func asUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return exit.BadInputf("%s: %w", path, err)
}
