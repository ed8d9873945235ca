package entrypoint_test

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/entrypoint"
)

func TestMain(m *testing.M) {
	entrypoint.Init()
	switch os.Getenv("CRASH") {
	case "panic":
		go func() { panic("a bug") }()
		select {}
	case "fatal":
		var unlocked sync.Mutex
		unlocked.Unlock()
	}
	if action := os.Getenv("OWNER"); action != "" {
		playOwner(action)
		return
	}
	m.Run()
}

func TestNoCrashExitsWithTheCodeOfAVerdictOrOfBadInput(t *testing.T) {
	for _, crash := range []string{"panic", "fatal"} {
		g, crashing := NewWithT(t), exec.Command(os.Args[0])
		crashing.Env = append(os.Environ(), "CRASH="+crash)
		g.Expect(crashing.Run()).To(HaveOccurred())
		g.Expect(crashing.ProcessState.Sys().(syscall.WaitStatus).Signal()).To(Equal(syscall.SIGABRT), crash)
	}
}
