package engine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/infra/images"
)

// connectionVariables select a daemon. They are written into the scripts, which a later run may execute.
var connectionVariables = []string{
	"DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_CONFIG", "CONTAINER_HOST", "CONTAINER_CONNECTION",
}

var removeNode = map[Type]string{
	Docker: `[ -z "$("$engine" ps --all --quiet --filter "name=$node" || echo unknown)" ] || "$engine" rm --force ` +
		`--volumes "$node"`,
	Podman: `"$engine" rm --force --ignore --time 0 --volumes "$node" &&
for volume in $("$engine" volume ls --quiet --filter "label=$node"); do "$engine" volume rm --force "$volume"; done`,
}

// runFlags override those defaults of the user's engine that a node cannot live with. kind reads the node's log, which
// a rootless Podman cannot always get back from the journal, nor Docker from every driver.
var runFlags = map[Type]string{
	Docker: "--pids-limit=-1 --log-driver=json-file",
	Podman: "--pids-limit=-1 --log-driver=k8s-file",
}

var memoryTemplate = map[Type]string{Docker: "{{.MemTotal}}", Podman: "{{.Host.MemTotal}}"}

// checkMemory spares a machine that is too small the pull. One that does not say is measured later, in the node.
func (e Engine) checkMemory(ctx context.Context, pods int) error {
	said, _ := process.Text(e.Command(ctx, "info", "--format", memoryTemplate[e.Type]))
	memory, _ := strconv.ParseInt(said, 10, 64)
	_, err := capacity.Limits{MachineMemory: memory}.Room(pods)
	return err
}

// startShared readies the user's own Docker or Podman.
func (e Engine) startShared(ctx context.Context, log *progress.Log, setup Setup) ([]images.Facts, error) {
	program, err := exec.LookPath(e.program())
	if err != nil {
		return nil, err
	}
	connection := "engine=" + process.Quote(program) + "\n"
	for _, variable := range connectionVariables {
		if value, set := os.LookupEnv(variable); set {
			connection += fmt.Sprintf("export %s=%s\n", variable, process.Quote(value))
		} else {
			connection += "unset " + variable + "\n"
		}
	}
	// A node whose creation was overtaken by the removal of its cluster removes itself.
	launch := connection + `[ "$1" = run ] || exec "$engine" "$@"
shift
"$engine" run ` + runFlags[e.Type] + ` "$@" || exit
if [ -e "$dir/` + stoppedFile + `" ] || [ ! -d "$dir" ]; then
` + removeNode[e.Type] + `
exit 1
fi
`
	if err := e.install(launch, connection+removeNode[e.Type]+"\n"); err != nil {
		return nil, err
	}
	if err := e.checkMemory(ctx, setup.Pods); err != nil {
		return nil, err
	}
	node := setup.Node
	archive, err := node.Archive(ctx)
	if err != nil {
		return nil, err
	}
	if process.Run(e.Command(ctx, "image", "inspect", node.Tag)) != nil {
		err = log.Step("loading the node image into "+e.program(), func() error {
			return e.load(ctx, archive.Path)
		})
	}
	return []images.Facts{archive.Facts}, err
}
