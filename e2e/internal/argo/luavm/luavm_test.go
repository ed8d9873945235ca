package luavm_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/test/corpus"
)

func askArgo(script luavm.Script, object *unstructured.Unstructured) health.HealthStatus {
	status, err := argolua.VM{UseOpenLibs: script.OpenLibs}.ExecuteHealthLua(object, script.Text)
	if err != nil {
		return health.HealthStatus{Status: health.HealthStatusUnknown, Message: err.Error()}
	}
	return *status
}

func statusOf(answer luavm.Answer, err error) (health.HealthStatus, error) {
	return health.HealthStatus{Status: answer.Status, Message: answer.Message}, err
}

func TestOddScriptsGetArgosAnswer(t *testing.T) {
	g := NewWithT(t)
	const everyGlobal = `local names = {}
		for name, value in pairs(_G) do
		  table.insert(names, name .. ":" .. type(value))
		  if type(value) == "table" then for field in pairs(value) do table.insert(names, name .. "." .. field) end end
		end
		table.sort(names)
		return {status = "Healthy", message = table.concat(names, " ")}`
	pod := corpus.Realistic()
	for _, script := range []string{
		everyGlobal, "if then", "break", "return", "return {}", "return 1", `error("no")`, `return {"Healthy"}`,
		`return {status = "Fine"}`, `return {Status = "Healthy"}`, `return {status = "Healthy", message = 1}`,
		`return {status = "Healthy", message = "\255"}`, `return {status = "Healthy", other = print}`,
		`return {status = "Healthy"}, {status = "Degraded"}`,
		`return setmetatable({}, {__index = {status = "Healthy"}})`,
		`calls, table.calls = (calls or 0) + 1, (table.calls or 0) + 1 return {status = "Healthy", ` +
			`message = calls .. table.calls}`,
		`return {status = "Healthy", message = select(2, pcall(function() return string.nope.nope end))}`,
		`local function deep(n) return n == 0 and 0 or 1 + deep(n - 1) end return {status = "Healthy", ` +
			`message = "" .. deep(200)}`,
		`local function deep(n) return 1 + deep(n) end deep(1)`,
		`return {status = "Healthy", message = require("os").date("!%Y", obj.metadata.generation)}`,
	} {
		for _, openLibs := range []bool{true, false} {
			request := luavm.Request{Text: script, OpenLibs: openLibs}
			for _, request.Mode = range []luavm.Mode{luavm.Precompiled, luavm.Precompiled, luavm.Unmodified} {
				g.Expect(statusOf(luavm.Run(request, pod.Object))).To(Equal(askArgo(request.Script, pod)), script)
			}
		}
	}
}

// This covers the reader too: Argo gets each fixture from its own parser.
func TestEveryModeGivesArgosAnswerOnItsOwnScriptsAndFixtures(t *testing.T) {
	g := NewWithT(t)
	folder, err := corpus.ArgoCustomizations(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*", "testdata", "*.yaml"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(len(paths)).To(BeNumerically(">", 1000))

	for _, path := range paths {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		var theirs unstructured.Unstructured
		g.Expect(yaml.Unmarshal(text, &theirs.Object)).To(Succeed(), path)
		ours, err := input.ReadFixture(path)
		g.Expect(err).NotTo(HaveOccurred())
		request := luavm.Request{OpenLibs: true}
		if request.Text, _, _ = (argolua.VM{}).GetHealthScript(&theirs); request.Text == "" {
			continue
		}
		want := askArgo(request.Script, &theirs)
		g.Expect(statusOf(luavm.Run(request, ours.Object))).To(Equal(want), path)
		for _, request.Mode = range []luavm.Mode{luavm.Coverage, luavm.Details} {
			g.Expect(luavm.Run(request, ours.Object)).To(HaveField("Status", want.Status), path)
		}
	}
}

func TestNoScriptTakesTheToolDown(t *testing.T) {
	// Where fresh pages are dear, as in a virtual machine, a second can pass before the memory is full.
	whicheverComesFirst := BeElementOf(luavm.TooGreedy, luavm.TooSlow)
	for script, breach := range map[string]OmegaMatcher{
		`while true do end`: Equal(luavm.TooSlow),
		`while true do pcall(function() while true do end end) end`:            Equal(luavm.TooSlow),
		`string.find(string.rep("a", 60), string.rep("a*", 12) .. "b")`:        Equal(luavm.TooSlow),
		`pcall(string.rep, "x", 2 ^ 33) return {status = "Healthy"}`:           Equal(luavm.TooGreedy),
		`local text = "x" while true do text = text .. text end`:               whicheverComesFirst,
		`local all = {} for i = 1, 1e9 do all[i] = ("x"):rep(2 ^ 16) .. i end`: whicheverComesFirst,

		`local big, t = ("x"):rep(2 ^ 22), {} for i = 1, 1e3 do t[i] = big end table.concat(t)`: whicheverComesFirst,
	} {
		g := NewWithT(t)
		request := luavm.Request{Text: script, OpenLibs: true}
		g.Expect(luavm.Run(request, nil)).To(And(HaveField("Breach", breach), HaveField("Failed", true)), script)
		request.Text = `return {status = "Healthy"}`
		g.Expect(luavm.Run(request, nil)).To(HaveField("Status", health.HealthStatusHealthy), "after %s", script)
	}
}

func TestAStalledMachineIsNotTheScriptsTimeout(t *testing.T) {
	g := NewWithT(t)
	// The test plays the scheduler: it stops the sandboxes, which are its own children, for longer than Argo's limit.
	signalSandboxes := func(signal string) {
		g.Expect(exec.Command("pkill", signal, "-P", strconv.Itoa(os.Getpid())).Run()).To(Succeed())
	}
	request := luavm.Request{
		Text: `for i = 1, 2e6 do end return {status = "Healthy"}`, Mode: luavm.Unmodified,
	}
	answers := make(chan luavm.Answer)
	go func() {
		defer close(answers)
		for range 8 {
			answer, _ := luavm.Run(request, nil)
			answers <- answer
		}
	}()
	for range 2 {
		g.Expect(<-answers).To(HaveField("Status", health.HealthStatusHealthy))
		time.Sleep(30 * time.Millisecond)
		signalSandboxes("-STOP")
		time.Sleep(luavm.TimeLimit + 100*time.Millisecond)
		signalSandboxes("-CONT")
	}
	for answer := range answers {
		g.Expect(answer.Status).To(Equal(health.HealthStatusHealthy), answer.Message)
	}
}

func TestAScriptThatTouchesTheHostIsNotJudged(t *testing.T) {
	g := NewWithT(t)
	path := filepath.Join(t.TempDir(), "module.lua")
	g.Expect(os.WriteFile(path, []byte("return 1"), 0o600)).To(Succeed())
	for _, call := range []string{
		`os.exit(0)`, `os.execute("true")`, `os.remove("PATH")`, `os.getenv("HOME")`, `io.open("PATH")`,
		`io.stdout:write("x")`, `dofile("PATH")`, `loadfile("PATH")`,
		`channel.make():receive()`,
		`package.path = "PATH"; require("module")`, `loadstring("os.remove('PATH')")()`,
	} {
		script := `pcall(function() ` + strings.ReplaceAll(call, "PATH", path) + ` end) return {status = "Healthy"}`
		for _, mode := range []luavm.Mode{luavm.Precompiled, luavm.Unmodified, luavm.Coverage} {
			request := luavm.Request{Text: script, OpenLibs: true, Mode: mode}
			_, err := luavm.Run(request, nil)
			g.Expect(err).To(MatchError(luavm.ErrNotJudgeable), call)
		}
	}
	g.Expect(path).To(BeAnExistingFile())
}

func TestTheClockCanBeSetInEveryMode(t *testing.T) {
	clock := time.Date(2031, time.May, 6, 7, 8, 9, 0, time.UTC)
	for library, openLibs := range map[string]bool{"os": true, `require("os")`: false} {
		script := `local lib = ` + library +
			` return {status = "Healthy", message = lib.date("!%Y-%m ") .. lib.date("%H", lib.time())}`
		for _, mode := range []luavm.Mode{luavm.Precompiled, luavm.Unmodified, luavm.Details} {
			request := luavm.Request{Text: script, OpenLibs: openLibs, Mode: mode, Clock: clock}
			NewWithT(t).Expect(luavm.Run(request, nil)).To(HaveField("Message", "2031-05 07"), library)
		}
	}
}

// Random programs put the hooks in every position of the grammar, where gopher-lua's compiler has faults of its own.
func TestTracingChangesNoAnswer(t *testing.T) {
	dice := rand.New(rand.NewPCG(7, 7))
	fill := func(forms []string, hole string, with func() string) string {
		return regexp.MustCompile(hole).ReplaceAllStringFunc(forms[dice.IntN(len(forms))], func(string) string {
			return with()
		})
	}
	var expr func(depth int) string
	expr = func(depth int) string {
		forms := []string{`p`, `q`, `"a,b"`, `obj.kind`, `t[1]`, `t.name`}
		if depth > 0 {
			forms = []string{
				`(E .. E)`, `(E < E and E or E)`, `(t.none or E)`, `string.upper(E)`, `(E):sub(2)`, `("" .. #E + 1)`,
				`t.id(E, E)`,
				`t:second(E)`, `table.concat({ E, t.id(E, E) })`, `(function(...) return select(2, ...) end)(E, E)`,
				`tostring(not E)`,
			}
		}
		return fill(forms, `\bE\b`, func() string { return expr(dice.IntN(depth)) })
	}
	statements := []string{
		`p = E`, `q = t.name`, `q = t[1] .. E`, `t[1], t.name = E, E`, `local q = E`, `t[1] = E`,
		`if E == E then p = E else t.name = E end`,
		`for w in string.gmatch(E, "%a") do p = p .. w end`,
		`for w in t.name:gmatch(".") do t[1] = w end`, `for _, w in ipairs({ E, E }) do p = w end`,
		`for i = #t, #t.name do p = E break end`, `repeat local done = E until done`, `do goto over p = E ::over:: end`,
	}
	for range 1500 {
		script := `local t = { "x", name = "y", id = function(...) return ... end,
				second = function(_, v) return v end }
			local function f(p, q) `
		for range 1 + dice.IntN(4) {
			script += fill(statements, `\bE\b`, func() string { return expr(2) }) + "; "
		}
		script += `return { status = "Healthy", message = p .. q .. t.name .. t[1] } end return f("p", "q")`
		request := luavm.Request{Text: script, OpenLibs: true, Mode: luavm.Details, Bundled: true}
		pod := &unstructured.Unstructured{Object: map[string]any{"kind": "Pod"}}
		NewWithT(t).Expect(statusOf(luavm.Run(request, pod.Object))).To(Equal(askArgo(request.Script, pod)), script)
	}
}
