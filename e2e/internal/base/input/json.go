package input

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// startsAsJSON tells JSON from YAML in flow style, which opens with the same characters.
func startsAsJSON(head []byte) bool {
	decoder := jsontext.NewDecoder(bytes.NewReader(head))
	if kind := decoder.PeekKind(); kind != '{' && kind != '[' {
		return false
	}
	for {
		if err := decoder.SkipValue(); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
}

// splitJSON makes a batch of each item of a List, and of each other value.
func splitJSON(text *bufio.Reader, emit func(Batch) error) error {
	stream := &jsonStream{text: text, emit: emit}
	stream.decoder = jsontext.NewDecoder(stream)
	for {
		value, err := stream.value(nil)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = stream.send(value, false)
		}
		if err != nil {
			return err
		}
	}
}

type jsonStream struct {
	text    io.Reader
	decoder *jsontext.Decoder
	emit    func(Batch) error
	sentTo  int64 // the offset at which the current object began
	read    int64
	values  int   // of the current object
	kept    int64 // the bytes of the current List that are not its items
}

// Read stops the decoder from buffering an object that is past the limit.
func (s *jsonStream) Read(p []byte) (int, error) {
	if s.read-s.sentTo+s.kept > MaxBytes+sniffBytes {
		return 0, errTooLarge
	}
	n, err := s.text.Read(p[:min(len(p), sniffBytes)])
	s.read += int64(n)
	return n, err
}

func (s *jsonStream) send(value any, unfinished bool) error {
	s.sentTo, s.values = s.decoder.InputOffset(), 0
	if !unfinished {
		s.kept = 0
	}
	objects, err := objectsIn(value, unfinished)
	if err != nil {
		return fmt.Errorf("before byte %d: %w", s.sentTo, err)
	}
	return s.emit(func() ([]*unstructured.Unstructured, error) { return objects, nil })
}

// value reads the next value. If list is set and the value is an array, it sends the items instead of keeping them.
func (s *jsonStream) value(list map[string]any) (any, error) {
	token, err := s.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	if s.decoder.StackDepth() > MaxDepth {
		return nil, fmt.Errorf("byte %d: %w", s.decoder.InputOffset(), errTooDeep)
	}
	if s.values++; s.values > MaxValues {
		return nil, fmt.Errorf("byte %d: an object %w", s.decoder.InputOffset(), errTooMany)
	}
	switch token.Kind() {
	case '{':
		return s.object()
	case '[':
		if s.decoder.StackDepth() == 1 {
			list = map[string]any{}
		}
		return s.array(list)
	case '"':
		return token.String(), nil
	case '0':
		if whole, err := strconv.ParseInt(token.String(), 10, 64); err == nil {
			return whole, nil
		}
		return strconv.ParseFloat(token.String(), 64)
	case 't', 'f':
		return token.Bool(), nil
	default:
		return nil, nil
	}
}

func (s *jsonStream) object() (map[string]any, error) {
	fields := map[string]any{}
	for {
		token, err := s.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return fields, err
		}
		key := token.String()
		s.values++
		var list map[string]any
		if key == "items" && s.decoder.StackDepth() == 1 {
			list = fields
		}
		if fields[key], err = s.value(list); err != nil {
			return nil, err
		}
	}
}

func (s *jsonStream) array(list map[string]any) ([]any, error) {
	if list != nil {
		s.kept, s.sentTo = s.decoder.InputOffset()-s.sentTo, s.decoder.InputOffset()
	}
	items := []any{}
	for s.decoder.PeekKind() != ']' {
		item, err := s.value(nil)
		if err != nil {
			return nil, err
		}
		if list == nil {
			items = append(items, item)
		} else if err := s.send(map[string]any{
			"apiVersion": list["apiVersion"], "kind": list["kind"], "items": []any{item},
		}, true); err != nil {
			return nil, err
		}
	}
	_, err := s.decoder.ReadToken()
	return items, err
}
