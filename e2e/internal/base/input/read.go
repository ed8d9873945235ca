// Package input reads users' files: text in any common encoding, YAML and Lua, within stated limits.
// Every error is an exit.BadInput that names the file.
package input

import (
	"bytes"
	"cmp"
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
	content, err := ReadBytes(path)
	if err == nil {
		content, err = Decode(path, content)
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), err
}

// ReadBytes returns a file as it is.
func ReadBytes(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(path, file)
}

// ReadAll is ReadBytes for a stream.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if len(content) > MaxBytes {
		return nil, exit.BadInputf("%s: larger than the limit of %d MiB", name, MaxBytes>>20)
	}
	return content, nil
}

// Decode returns a file's content as UTF-8 without a byte order mark.
func Decode(name string, content []byte) ([]byte, error) {
	text, err := io.ReadAll(asUTF8(bytes.NewReader(content)))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return text, requireText(name, text)
}

func requireText(name string, text []byte) error {
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return exit.BadInputf("%s: not UTF-8 text; save it as UTF-8", name)
	}
	return nil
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
	text, err := ReadBytes(path)
	switch err = cmp.Or(err, requireText(path, text)); {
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
	switch line, problem := SyntaxProblem(script); {
	case problem == nil:
		return nil
	case line == 0:
		return unreadable(name, problem)
	default:
		return exit.BadInputf("%s:%d: %w (line %[2]d)", name, line, problem)
	}
}

// SyntaxProblem says why a script does not compile, and on which line if that is known.
func SyntaxProblem(script string) (line int, problem error) {
	if HasTooManyTokens(script) {
		return 0, ErrScriptTooLong
	}
	chunk, err := parse.Parse(strings.NewReader(script), "")
	if err == nil {
		_, err = gopherlua.Compile(chunk, "")
	}
	syntax, isSyntax := errors.AsType[*parse.Error](err)
	switch {
	case err == nil:
		return 0, nil
	case !isSyntax:
		return 0, fmt.Errorf("Lua: %w", err)
	case syntax.Pos.Line == parse.EOF:
		return strings.Count(strings.TrimRight(script, "\n"), "\n") + 1,
			fmt.Errorf("Lua: %s at the end of the script", syntax.Message)
	}
	return syntax.Pos.Line, fmt.Errorf("Lua: %s near %q", syntax.Message, syntax.Token)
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
