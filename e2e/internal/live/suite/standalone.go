package suite

import (
	"flag"
	"testing"
)

// Standalone is the Host for a program that is not a test binary. It can be used once in a process.
//
// testing.Main is the one stable way to get a *testing.T, but it prints its own
// verdict and exits when the test returns. So the test never returns: it hands
// control back and stays parked until the program exits.
func Standalone(test func(*testing.T)) {
	// Otherwise testing would parse the program's own arguments.
	testing.Init()
	_ = flag.CommandLine.Parse(nil)
	done := make(chan struct{})
	matchAll := func(string, string) (bool, error) { return true, nil }
	go testing.Main(matchAll, []testing.InternalTest{{Name: "Conformance", F: func(t *testing.T) {
		test(t)
		close(done)
		select {}
	}}}, nil, nil)
	<-done
}
