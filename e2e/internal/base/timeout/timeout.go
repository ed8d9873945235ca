// Package timeout stretches every limit on a wait by one factor, for a slow machine, and the pauses between those
// looks that would keep such a machine busy. Argo CD's own limit on a script stays as it is.
package timeout

import (
	"cmp"
	"os"
	"strconv"
	"time"

	"argohealth/e2e/internal/base/exit"
)

// Variable holds the factor. As an environment variable, it also reaches `go test` and every child process.
const Variable = "ARGOHEALTH_TIMEOUT_SCALE"

const maxScale = 100

// Scale returns the factor, or 1 and an error if Variable holds none.
func Scale() (float64, error) {
	text := cmp.Or(os.Getenv(Variable), "1")
	if scale, err := strconv.ParseFloat(text, 64); err == nil && scale >= 1 && scale <= maxScale {
		return scale, nil
	}
	return 1, exit.BadInputf("%s must be a number from 1 to %d, not %q", Variable, maxScale, text)
}

// Scaled stretches a limit that suits an ordinary machine.
func Scaled(limit time.Duration) time.Duration {
	scale, _ := Scale() // the process has refused a bad one at its start
	return time.Duration(float64(limit) * scale)
}
