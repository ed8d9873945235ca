package explore

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/yuin/gopher-lua/pm"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
)

// widgets is a kind about which nothing is known, except that Missing is the wrong answer.
type widgets struct{}

func (widgets) Valid(Object) bool            { return true }
func (widgets) Implied(Object, Edit) []Edit  { return nil }
func (widgets) Variations() [][]Edit         { return nil }
func (widgets) Essential(luatrace.Path) bool { return false }
func (widgets) Example(luatrace.Path) any    { return "example" }

func (widgets) Serve(object Object) (Object, Judge) {
	return object, func(answer luavm.Answer) string {
		return map[bool]string{true: "wrong"}[answer.Status == "Missing"]
	}
}

func TestEachWayOfTestingAFieldIsSolved(t *testing.T) {
	seed := Object{"status": Object{
		"name": "alpha", "count": int64(1), "since": "2026-01-07T11:00:00Z", "up": true,
		"items": []any{Object{"state": "ok"}}, "tags": Object{"a": "b"},
	}}
	for _, condition := range []string{
		`s.name == "omega"`, `s.absent == "set"`, `(s.absent or ""):lower() == "yes"`, `s.up == false`,
		`s.count > 1000 and s.count < 1002`, `s.count * 4 + 2 == 50`, `s.count % 128 == 15`,
		`tonumber(s.name) and tonumber(s.name) > 99`,
		`({ beta = true })[s.name]`, `("red,green"):find(s.name, 1, true)`, `s.name .. "/x" == "gamma/x"`,
		`s.name:match("^v%d+%.[a-f]+$")`, `s.name:sub(1, 3) == "pre"`, `s.name:sub(-4) == "tail"`, `#s.name > 300`,
		`#s.items == 7`, `count(s.items, "bad") >= 3`, `byState(s.items).stuck`, `anyKey(s.tags, "^example%.com/")`,
		`token(s.name, "c")`,
		`s.since < "2020"`, `os.time() - seconds(s.since) > 40 * 86400`, `(os.time() - seconds(s.since)) / 60 < 2`,
		`os.date("*t").hour == 3`, `os.date("!%Y-%m-%d") > "2040-01-01"`, `math.random() < 0.1`,
		`s.name == "a" and s.count == 9 and s.tags.a == "c" and not s.up`,
	} {
		script := `local s = obj.status
local function count(items, state)
  local n = 0
  for _, i in ipairs(items) do if i.state == state then n = n + 1 end end
  return n
end
local function byState(items) local all = {} for _, i in ipairs(items) do all[i.state] = i end return all end
local function anyKey(map, pattern) for key in pairs(map) do if key:find(pattern) then return true end end end
local function token(list, wanted) for word in list:gmatch("[^,]+") do if word == wanted then return true end end end
local function seconds(at)
  local y, m, d, h, n = at:match("(%d+)-(%d+)-(%d+)T(%d+):(%d+)")
  return os.time({ year = tonumber(y), month = tonumber(m), day = tonumber(d), hour = tonumber(h), min = tonumber(n) })
end
if ` + condition + ` then return { status = "Missing" } end
return { status = "Healthy" }`
		g := NewWithT(t)
		found, err := Search(t.Context(), luavm.Script{Text: script, OpenLibs: true}, widgets{}, []Object{seed},
			Thorough)
		g.Expect(err).NotTo(HaveOccurred())
		if len(found.Suspects) == 0 {
			t.Errorf("%d runs found no object for which %s", found.Runs, condition)
		}
	}
}

func TestASampleMatchesItsPattern(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	items := []string{"a", "Z", "%d", "%a", "%-", "%.", ".", "%s", "%S", "%W", "[a-f]", "[^,]", "[%w_]", "[]]", "(x)"}
	for range 2000 {
		pattern := "^"
		for range 1 + dice.IntN(5) {
			if item := items[dice.IntN(len(items))]; item[0] == '(' {
				pattern += item
			} else {
				pattern += item + []string{"", "", "+", "*", "-", "?"}[dice.IntN(6)]
			}
		}
		for _, sample := range samplesOf(pattern + "$") {
			NewWithT(t).Expect(pm.Find(pattern+"$", []byte(sample), 0, 1)).To(HaveLen(1), "%s: %q", pattern, sample)
		}
	}
}
