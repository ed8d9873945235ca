package progress

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
)

// lasting starts a step, and returns once it has begun.
func lasting(steps *sync.WaitGroup, log *Log, what string, duration time.Duration, result error) {
	steps.Go(func() { _ = log.Step(what, func() error { time.Sleep(duration); return result }) })
	synctest.Wait()
}

func TestALogGetsOneLineForAllStepsAfterAMinuteOfSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		var steps sync.WaitGroup
		log := New(&out)
		lasting(&steps, log, "compiling", 90*time.Second, nil)
		lasting(&steps, log, "pulling", 200*time.Second, errors.New("refused"))
		time.Sleep(100 * time.Second)
		log.Printf("  … waiting for the sync")
		steps.Wait()
		NewWithT(t).Expect(out.String()).To(Equal(`  • compiling
  • pulling
  … still compiling (1m0s), pulling (1m0s)
  ✓ compiling (90.0 s)
  … waiting for the sync
  … still pulling (2m40s)
  ✗ pulling (200.0 s)
`))
	})
}

// screen is as much of a terminal as a Log uses.
type screen struct {
	mu          sync.Mutex
	lines       [20][]rune
	row, column int
}

var escapeOrRune = regexp.MustCompile(`(?s)\x1b\[\d*[AJ]|.`)

func (s *screen) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, token := range escapeOrRune.FindAllString(string(text), -1) {
		switch {
		case token == "\r":
			s.column = 0
		case token == "\n":
			s.row, s.column = s.row+1, 0
		case token == "\x1b[J":
			s.lines[s.row] = s.lines[s.row][:s.column]
			clear(s.lines[s.row+1:])
		case token[0] == '\x1b':
			up, _ := strconv.Atoi(token[2 : len(token)-1])
			s.row -= up
		case s.column < len(s.lines[s.row]):
			s.lines[s.row][s.column] = []rune(token)[0]
			s.column++
		default:
			s.lines[s.row] = append(s.lines[s.row], []rune(token)...)
			s.column++
		}
	}
	return len(text), nil
}

func (s *screen) shown() (lines []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range s.lines {
		if len(line) > 0 {
			lines = append(lines, string(line))
		}
	}
	return lines
}

func TestATerminalHasOneLiveLineForEachStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, terminal := NewWithT(t), &screen{}
		var steps sync.WaitGroup
		log := &Log{out: terminal, screen: func() (int, int) { return 30, 3 }}
		lasting(&steps, log, "compiling", 10*time.Minute, nil)
		lasting(&steps, log, "pulling an image with a long name", 5*time.Minute, nil)
		lasting(&steps, log, "hidden", 6*time.Minute, nil)
		time.Sleep(time.Minute + tick/2)
		const another = "  … waiting, says another writer"
		fmt.Fprintln(terminal, another)
		time.Sleep(tick)
		log.Printf("a note")
		g.Expect(terminal.shown()).To(HaveExactElements(another, "a note",
			"  • compiling (1m2s)", "  • pulling an image … (1m2s)"))
		steps.Wait()
		g.Expect(terminal.shown()).To(HaveExactElements(another, "a note",
			"  ✓ pulling an image with a long name (300.0 s)", "  ✓ hidden (360.0 s)", "  ✓ compiling (600.0 s)"))
	})
}

func TestAWaitIsExplainedSoonAndThenOnceAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		var told []float64
		stop := Explain(func() time.Time { return began }, func() { told = append(told, time.Since(began).Seconds()) })
		time.Sleep(150 * time.Second)
		stop()
		NewWithT(t).Expect(told).To(Equal([]float64{5, 15, 60, 120}))
	})
}
