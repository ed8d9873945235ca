package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

const (
	eraseBelow = "\r\x1b[J"
	// widestLiveLine is short enough for a line of another writer's to cover it.
	widestLiveLine = 64
)

// screenSize returns a terminal's present size.
type screenSize func() (columns, rows int)

// sizeOf returns nil unless out is a terminal that can move its cursor.
func sizeOf(out io.Writer) screenSize {
	file, isFile := out.(*os.File)
	if kind := os.Getenv("TERM"); !isFile || kind == "" || kind == "dumb" {
		return nil
	}
	size := func() (int, int) {
		columns, rows, _ := term.GetSize(int(file.Fd()))
		return columns, rows
	}
	if columns, rows := size(); columns == 0 || rows == 0 {
		return nil
	}
	return size
}

// liveLines draws a line for each step, and leaves the cursor at the first. Whatever anyone else writes to the terminal
// thus lands above the next drawing, and is never erased by it.
func liveLines(steps []*runningStep, size screenSize) string {
	// A line that wrapped or scrolled away could not be redrawn.
	columns, rows := size()
	steps = steps[:max(0, min(len(steps), rows-1))]
	if len(steps) == 0 {
		return ""
	}
	var lines strings.Builder
	for _, step := range steps {
		what, elapsed := []rune("  • "+step.what), fmt.Sprintf(" (%s)", time.Since(step.began).Round(time.Second))
		if room := max(1, min(columns-1, widestLiveLine)-len(elapsed)); len(what) > room {
			what = append(what[:room-1], '…')
		}
		fmt.Fprintln(&lines, string(what)+elapsed)
	}
	return fmt.Sprintf("%s\x1b[%dA", &lines, len(steps))
}
