package suite

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/live/driver"
)

func (s *suite) noteBegun(run *driver.Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running, s.lastNews = append(s.running, run), time.Now()
}

func (s *suite) silentSince() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastNews
}

// tellWaits says what the scenarios are waiting for.
func (s *suite) tellWaits() {
	const shown = 3
	s.mu.Lock()
	defer s.mu.Unlock()
	var waits []string
	for _, run := range s.running {
		if awaited := run.Awaited(); awaited != "" {
			waits = append(waits, run.Name+": "+awaited)
		}
	}
	if len(waits) == 0 {
		return
	}
	// Those that have a worker, and so the longest lines, hold up the others.
	slices.SortStableFunc(waits, func(a, b string) int { return len(b) - len(a) })
	if len(waits) > shown {
		waits = append(waits[:shown], fmt.Sprintf("and %d more", len(waits)-shown))
	}
	fmt.Fprintln(s.Stderr, "  … waiting;", sanitize.Line(s.redact.Replace(strings.Join(waits, " | "))))
}

// maskedWriter keeps the user's values out of progress that quotes the cluster.
type maskedWriter struct {
	io.Writer
	redact *strings.Replacer
}

func (w maskedWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.Writer, sanitize.Text(w.redact.Replace(string(text))))
	return len(text), err
}
