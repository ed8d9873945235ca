// Package workload describes whose workers a check is for: how to know them, install them and drain them.
// The comments on these types become the descriptions in manifests/workloads/schema.json.
package workload

// Workload is one kind of long-running worker Pod.
type Workload struct {
	// Name is used in reports, and for the Application and the namespace of a run.
	Name string `json:"name" jsonschema:"pattern=^[a-z]([a-z0-9-]*[a-z0-9])?$,maxLength=24"`
	// File is where the workload was read from.
	File string `json:"-"`
	// Labels are all on every worker. Each is KEY=VALUE, or KEY for any non-empty value.
	Labels []string `json:"labels" jsonschema:"minItems=1,maxItems=16"`
	// RoleLabel is the label whose value is a worker's role.
	RoleLabel string `json:"roleLabel,omitempty"`
	// Roles are the values of roleLabel that are driven one by one. Without them, any worker is taken.
	Roles []string `json:"roles,omitempty" jsonschema:"uniqueItems=true,maxItems=16"`
	// Owner is the kind of object that owns a worker.
	Owner *Owner `json:"owner,omitempty"`
	// Container is the main one. It defaults to the one that kubectl would pick.
	Container string `json:"container,omitempty"`
	// StandingPool says that each role always has a ready worker.
	StandingPool bool `json:"standingPool,omitempty"`
	// ReadinessProbe says that the main container always has one.
	ReadinessProbe bool `json:"readinessProbe,omitempty"`
	// Install is the build that a run drives. Without one, the stand-in runs with these labels.
	Install Install `json:"install,omitzero"`
	// Drain says how a run starts, holds and ends a drain.
	Drain Drain `json:"drain,omitzero"`
}

// Owner is a kind of Kubernetes object.
type Owner struct {
	APIVersion string `json:"apiVersion" jsonschema:"minLength=1"`
	Kind       string `json:"kind" jsonschema:"minLength=1"`
}

// Install is what Argo CD installs. Paths are relative to the workload file.
type Install struct {
	// Chart is a folder, a .tgz file, or an address such as oci://REGISTRY/PATH/NAME.
	Chart string `json:"chart,omitempty" jsonschema:"minLength=1"`
	// ChartVersion goes with an oci:// address.
	ChartVersion string `json:"chartVersion,omitempty"`
	// Values is a file of Helm values.
	Values string `json:"values,omitempty" jsonschema:"minLength=1"`
	// Manifests are files and folders of plain manifests, in place of a chart.
	Manifests []string `json:"manifests,omitempty" jsonschema:"minItems=1"`
	// Secret is a file of Secrets that are created first.
	Secret string `json:"secret,omitempty" jsonschema:"minLength=1"`
	// Namespace is where the workers run. It defaults to the workload's name.
	Namespace string `json:"namespace,omitempty" jsonschema:"pattern=^[a-z0-9]([a-z0-9-]*[a-z0-9])?$,maxLength=63"`
	// PodSecurity is the level that is enforced in that namespace. It defaults to restricted.
	PodSecurity string `json:"podSecurity,omitempty" jsonschema:"enum=restricted,enum=baseline,enum=privileged"`
}

// Drain is how a worker is taken from ready to complete, slowly enough for Argo CD to show it.
type Drain struct {
	// Start begins the drain. It defaults to SIGTERM.
	Start *Action `json:"start,omitempty"`
	// Hold is pause to stop the processes, connection to keep one open, or none. It defaults to pause.
	Hold Hold `json:"hold,omitempty" jsonschema:"enum=pause,enum=connection,enum=none"`
	// End makes a worker exit that does not do so once the hold ends.
	End *Action `json:"end,omitempty"`
}

// Hold is a way to keep a draining worker from exiting.
type Hold string

// The holds.
const (
	Pause      Hold = "pause"
	Connection Hold = "connection"
	NoHold     Hold = "none"
)

// Action is done to the main container. It has one of its three fields.
type Action struct {
	// Signal goes to the first process.
	Signal string `json:"signal,omitempty" jsonschema:"oneof_required=signal,enum=SIGTERM,enum=SIGINT,enum=SIGHUP,enum=SIGQUIT,enum=SIGUSR1,enum=SIGUSR2"`
	// Command runs in the container, without a shell.
	Command []string `json:"command,omitempty" jsonschema:"oneof_required=command,minItems=1"`
	// Request goes to the Pod over HTTP or HTTPS.
	Request *Request `json:"request,omitempty" jsonschema:"oneof_required=request"`
}

// Request must be answered with a status below 400.
type Request struct {
	// Method defaults to POST.
	Method string `json:"method,omitempty" jsonschema:"enum=GET,enum=POST,enum=PUT,enum=DELETE"`
	Path   string `json:"path" jsonschema:"pattern=^/[!-~]*$"`
	// Port defaults to the readiness probe's.
	Port int32 `json:"port,omitempty" jsonschema:"minimum=1,maximum=65535"`
	// Scheme defaults to the readiness probe's. The certificate is not checked.
	Scheme string `json:"scheme,omitempty" jsonschema:"enum=HTTP,enum=HTTPS"`
}
