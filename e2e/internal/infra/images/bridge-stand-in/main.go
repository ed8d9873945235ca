// Command bridge-stand-in imitates the published behaviour of Britive Bridge's
// orchestrator and workers. It is not Bridge and holds none of its code. As the
// only image of our own in the cluster, it also serves the charts and misbehaves on request.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"syscall"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("usage: bridge-stand-in orchestrator|worker|uncooperative|wrap|registry|crash|" +
			"run-out-of-memory|eat-memory|fill-disk|terminate-first-process")
	}
	switch args[0] {
	case "orchestrator":
		return runOrchestrator(args[1:])
	case "worker":
		return runWorker(args[1:])
	case "uncooperative":
		return runUncooperative()
	case "wrap":
		return wrap(args[1:])
	case "registry":
		return runRegistry(args[1:])
	case "crash":
		return errors.New("crashing as asked")
	case "run-out-of-memory":
		return runOutOfMemory()
	case "eat-memory":
		return eatMemory()
	case "fill-disk":
		return fillDisk(args[1:])
	case "terminate-first-process":
		return syscall.Kill(1, syscall.SIGTERM)
	}
	return fmt.Errorf("unknown command %q", args[0])
}
