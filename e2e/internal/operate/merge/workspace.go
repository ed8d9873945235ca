package merge

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/operate/yamledit"
)

// workspace holds a configuration's files in memory while they are edited. The first is the one that was given.
type workspace struct {
	files []Edited
}

func (w *workspace) open(path string) (*Edited, error) {
	for i := range w.files {
		if w.files[i].Path == path {
			return &w.files[i], nil
		}
	}
	content, err := input.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	w.files = append(w.files, Edited{path, content, content})
	return &w.files[len(w.files)-1], nil
}

func (w *workspace) load() (*configfile.Source, error) {
	return configfile.NewReader(func(path string) ([]byte, error) {
		file, err := w.open(path)
		if err != nil {
			return nil, err
		}
		return file.Content, nil
	}).Load(w.files[0].Path)
}

func (w *workspace) edited() []Edited {
	return append(w.files[:1:1], slices.DeleteFunc(w.files[1:], func(e Edited) bool { return !e.Changed() })...)
}

// set writes each value where its key already is, and the others where new keys belong. It reads the files again after
// each edit, and returns what they finally say.
func (w *workspace) set(source *configfile.Source, values map[string]string) (_ *configfile.Source, err error) {
	want := source.Data()
	maps.Copy(want, values)
	for range len(values) {
		pending, settings := maps.Clone(values), source.Effective()
		maps.DeleteFunc(pending, func(key, value string) bool {
			current := settings[key].Value
			return current != nil && current.Content == value &&
				(current.Node == nil || current.Node.ShortTag() == "!!str")
		})
		if len(pending) == 0 {
			break
		}
		if err := w.edit(source, pending); err != nil {
			return nil, err
		}
		if source, err = w.load(); err != nil {
			return nil, err
		}
	}
	if !maps.Equal(source.Data(), want) {
		return nil, errors.New("the edit would change another key that shares the script, or a later patch would " +
			"undo it")
	}
	return source, nil
}

// edit sets one key that is away from the source's home, or else all that are not.
func (w *workspace) edit(source *configfile.Source, values map[string]string) error {
	home, settings, keys := source.Home, source.Effective(), slices.Sorted(maps.Keys(values))
	for _, key := range keys {
		current := settings[key].Value
		if current != nil && (home == nil || current.Node == nil ||
			current.Node != yamlnode.Get(yamlnode.Get(home.Root, home.Path...), key)) {
			return w.store(current, values[key])
		}
	}
	if home == nil {
		return fmt.Errorf("%s has no place for new keys; add %s, as `argohealth config` prints them, to the ConfigMap "+
			"argocd-cm or under spec.extraConfig of the ArgoCD resource", source.Shape, strings.Join(keys, " and "))
	}
	var edited string
	var err error
	if home.IsList {
		for i, key := range keys {
			keys[i] = key + "=" + values[key]
		}
		edited, err = yamledit.Prepend(home.In.Content, home.In.Documents, home.Root, home.Path[0], keys)
	} else if err = requireMappings(home); err == nil {
		edited, err = yamledit.Set(home.In.Content, home.In.Documents, home.Root, home.Path, values)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", strings.Join(home.Path, "."), err)
	}
	return w.store(home.In, edited)
}

func requireMappings(home *configfile.Place) error {
	for depth := range home.Path {
		if node := yamlnode.Get(home.Root, home.Path[:depth+1]...); !yamlnode.IsNull(node) &&
			!yamlnode.IsMapping(node) {
			return fmt.Errorf("line %d: %s must be a mapping", home.In.Position(node.Line).Line, home.Path[depth])
		}
	}
	return nil
}

// store puts content in the place of a text, and so in each text around that.
func (w *workspace) store(text *configfile.Text, content string) (err error) {
	for ; text.Outer != nil; text = text.Outer {
		outer := text.Outer
		if content, err = yamledit.Replace(outer.Content, outer.Documents, text.Node, text.Prefix+content); err != nil {
			return err
		}
	}
	file, err := w.open(text.File)
	if err != nil {
		return err
	}
	codec := encodingOf(file.original)
	if same, err := codec.NewEncoder().String(text.Content); err != nil || same != string(file.Content) {
		return errors.New("not UTF-8 text; save it as UTF-8")
	}
	file.Content, err = codec.NewEncoder().Bytes([]byte(content))
	return err
}

// encodingOf returns the encoding that writes text with the same byte order mark as content.
func encodingOf(content []byte) encoding.Encoding {
	for mark, codec := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM),
	} {
		if bytes.HasPrefix(content, []byte(mark)) {
			return codec
		}
	}
	return encoding.Nop
}
