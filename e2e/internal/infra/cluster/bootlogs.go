package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/engine"
)

const exportTimeout = time.Minute

// proxyLogin matches the user and password in a proxy's address, which the engine prints among the node's variables.
var proxyLogin = regexp.MustCompile(`(?i)(proxy"?[=:] ?"?(?:\w+://)?)[^\s"]*@`)

// WithLogs adds to the error of a failed boot what crashed, saves kind's logs, and ends with where they are.
func (c *Cluster) WithLogs(ctx context.Context, err error) error {
	if isInterrupted(ctx) {
		return err
	}
	return fmt.Errorf("%w%s\n%s", err, c.quote(ctx, "In kube-system", ". ./crashes.sh"), c.saveLogs(ctx))
}

// quote returns a command's output under a heading, if there is any, the node answers and the user is still waiting.
func (c *Cluster) quote(ctx context.Context, heading, command string) string {
	if isInterrupted(ctx) {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout.Scaled(answerTimeout))
	defer cancel()
	output, err := c.Run(ctx, command)
	if err != nil || len(output) == 0 {
		return ""
	}
	return fmt.Sprintf("\n%s:\n%s", heading, process.Tail(output))
}

// isInterrupted tells a user who is no longer waiting from a step that ran out of time.
func isInterrupted(ctx context.Context) bool { return errors.Is(ctx.Err(), context.Canceled) }

// saveLogs does its work once, and returns a line for the user.
func (c *Cluster) saveLogs(ctx context.Context) string {
	c.savingLogs.Do(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout.Scaled(exportTimeout))
		defer cancel()
		dir, err := cache.NewLogDir(c.spec.Root, c.Claim.Name)
		if err == nil {
			err = c.log.Step("saving kind's logs", func() error { return c.exportLogs(ctx, dir) })
		}
		if c.aboutLogs = "kind's logs are in " + dir; err != nil {
			c.aboutLogs = "kind's logs could not be saved: " + sanitize.Line(err.Error())
		}
	})
	return c.aboutLogs
}

// exportLogs is content with a part: of a node that has died, only the engine's own record can be had.
func (c *Cluster) exportLogs(ctx context.Context, dir string) error {
	exportErr := c.Kind(ctx, engine.KindRequest{LogDir: dir})
	saved, err := maskProxyLogins(dir)
	if err != nil || saved == 0 {
		return errors.Join(exportErr, err, os.RemoveAll(dir))
	}
	return nil
}

func maskProxyLogins(dir string) (files int, err error) {
	err = filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil || !file.Type().IsRegular() {
			return err
		}
		files++
		content, err := os.ReadFile(path)
		if err != nil || !proxyLogin.Match(content) {
			return err
		}
		return os.WriteFile(path, proxyLogin.ReplaceAll(content, []byte("${1}"+sanitize.Mask+"@")), 0o600)
	})
	return files, err
}
