package matrix

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/timeout"
)

// Repository is where Argo CD's releases are tagged.
const Repository = "https://github.com/argoproj/argo-cd.git"

// Newest moves each entry that follows a minor release to its newest patch in a git repository's tags.
// A failed look-up is an error: falling back on the list would keep a nightly run green on old releases.
func Newest(ctx context.Context, repository string, list []argoversion.Entry) ([]argoversion.Entry, error) {
	tags, err := releaseTags(ctx, repository)
	if err != nil {
		return nil, fmt.Errorf("looking up Argo CD's newest patches: %w", err)
	}
	newest := slices.Clone(list)
	for i, entry := range list {
		if !slices.ContainsFunc(tags, entry.Accepts) {
			return nil, fmt.Errorf("looking up Argo CD's newest patches: the repository has no tag for %s", entry)
		}
		for _, tag := range tags {
			if newest[i].Accepts(tag) {
				newest[i].Version = tag
			}
		}
	}
	return newest, nil
}

func releaseTags(ctx context.Context, repository string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(time.Minute))
	defer cancel()
	var complaint strings.Builder
	git := exec.CommandContext(ctx, "git", "ls-remote", "--tags", "--refs", "--", repository, "v3.*")
	git.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	git.Stderr = &complaint
	git.WaitDelay = time.Second
	refs, err := git.Output()
	if err != nil {
		return nil, fmt.Errorf("git ls-remote: %w: %s", err, strings.TrimSpace(complaint.String()))
	}
	var tags []string
	for field := range strings.FieldsSeq(string(refs)) {
		if tag, ok := strings.CutPrefix(field, "refs/tags/"); ok && argoversion.Check(tag) == nil {
			tags = append(tags, tag)
		}
	}
	return tags, nil
}
