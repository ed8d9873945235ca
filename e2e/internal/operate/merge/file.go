package merge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/rewrite"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/lint"
)

// Result is a configuration with our settings merged in.
type Result struct {
	// Files has the file that was given, and then any other that the merge changes, such as the script of a generator.
	Files []Edited
	// Notices are what the owner should know.
	Notices []string
	// Errors are what lint finds in the result. They were there before, and are about other checks.
	Errors finding.List
}

// Edited is one file after the merge.
type Edited struct {
	Path              string
	Content, original []byte
}

// Changed reports whether Content differs from what was read.
func (e Edited) Changed() bool { return !bytes.Equal(e.Content, e.original) }

// File merges into a configuration of any shape. Its errors are exit.BadInput, and begin with name.
func File(ctx context.Context, name string, content []byte, opts argocm.Options) (Result, error) {
	files := &workspace{files: []Edited{{name, content, content}}}
	source, err := files.load()
	if err != nil {
		return Result{}, err
	}
	result, err := files.merge(ctx, source, opts)
	if err != nil && ctx.Err() == nil && !strings.HasPrefix(err.Error(), name+":") {
		err = exit.BadInputf("%s: %w", name, err)
	}
	return result, err
}

func (w *workspace) merge(ctx context.Context, source *configfile.Source, opts argocm.Options) (Result, error) {
	if err := refuse(ctx, source); err != nil {
		return Result{}, err
	}
	c, err := newChange(source.Data(), opts)
	if err == nil {
		err = c.requireHealthyWorker()
	}
	if err != nil {
		return Result{}, err
	}
	if source.Beneath != "" && source.Data()[argocm.PodKey] == "" {
		c.notef("These settings are laid over %s, which were not read. A Pod check there is now replaced.",
			source.Beneath)
	}
	if _, isSet := c.existing[argocm.TrackingKey]; source.Home == nil && !isSet {
		delete(c.set, argocm.TrackingKey)
		c.notices = slices.DeleteFunc(c.notices, func(notice string) bool {
			return strings.HasPrefix(notice, argocm.TrackingKey)
		})
		c.notef("%s has no place here. On Argo CD 2, set it to annotation yourself.", argocm.TrackingKey)
	}
	merged, err := w.set(source, c.set)
	if err != nil {
		return Result{}, err
	}
	found, err := lint.Source(ctx, merged, lint.Options{})
	if err != nil {
		return Result{}, err
	}
	if broken := ofPodCheck(found); len(broken) > 0 {
		// The lines of the file as it stands are of more use than those of a result that is not printed.
		before := w.lintOriginal(ctx)
		return Result{}, exit.BadInputf("%s Correct the Pod check, and merge again",
			append(ofPodCheck(before), broken...)[0])
	}
	return Result{Files: w.edited(), Notices: c.notices, Errors: found.Findings.Errors()}, nil
}

// lintOriginal reads the files again, since a large one is too costly to keep parsed all this time.
func (w *workspace) lintOriginal(ctx context.Context) (found lint.Result) {
	given := w.files[0]
	original := workspace{files: []Edited{{given.Path, given.original, given.original}}}
	if source, err := original.load(); err == nil {
		found, _ = lint.Source(ctx, source, lint.Options{})
	}
	return found
}

func ofPodCheck(found lint.Result) finding.List {
	return found.Findings.Errors().Where(func(f finding.Finding) bool { return f.Key == argocm.PodKey })
}

// refuse says why a configuration cannot be merged into without a loss.
func refuse(ctx context.Context, source *configfile.Source) error {
	found, err := lint.Source(ctx, source, lint.Options{KeysOnly: true})
	if err != nil {
		return err
	}
	for _, f := range found.Findings.Errors() {
		_, isRead := source.Effective()[f.Key]
		switch isOurs := slices.Contains([]string{argocm.PodKey, argocm.PodOpenLibsKey, argocm.TrackingKey}, f.Key); {
		case f.Rule == finding.BrokenEntry, f.Rule == finding.NotAString && !isRead,
			isOurs && f.Rule != finding.NotAString, source.Home == nil && len(source.Settings) == 0:
			return exit.BadInputf("%s", f)
		}
	}
	switch {
	case source.Shape == configfile.Scripts:
		return errors.New("this is a script; merge into the file that puts it in argocd-cm")
	case source.Beneath != "" && !source.HasHealth():
		return fmt.Errorf("the settings are laid over %s, and a Pod check there would be lost; merge into those",
			source.Beneath)
	}
	return source.Unwritable
}

var errStale = errors.New("another program changed it during the merge; merge again")

// Write merges into the files where they are. If another writer gets in first, it starts again from what that wrote.
func Write(ctx context.Context, path string, opts argocm.Options) (Result, error) {
	const attempts = 50
	for attempt := 1; ; attempt++ {
		content, err := input.ReadBytes(path)
		if err != nil {
			return Result{}, err
		}
		result, err := File(ctx, path, content, opts)
		if err == nil {
			err = result.write()
		}
		if !errors.Is(err, errStale) || attempt == attempts {
			return result, err
		}
	}
}

// write takes the given file last, so that it never refers to what another does not have yet.
func (r Result) write() error {
	var written []string
	for _, file := range slices.Backward(r.Files) {
		if !file.Changed() {
			continue
		}
		err := rewrite.File(file.Path, func(current []byte) ([]byte, error) {
			if !bytes.Equal(current, file.original) {
				return nil, exit.BadInputf("%s is unchanged: %w", file.Path, errStale)
			}
			return file.Content, nil
		})
		if err != nil && written != nil {
			return fmt.Errorf("%w (%s has been written)", err, strings.Join(written, ", "))
		}
		if written = append(written, file.Path); err != nil {
			return err
		}
	}
	return nil
}
