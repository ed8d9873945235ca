// Package explore lets a script write its own cases. It traces the script on an object, changes the object so that a
// decision goes the other way, keeps what reaches something new, and repeats. The same script always gives the same
// result. What is particular to a kind of object comes from a Domain.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/process"
)

// Domain is what is known about the objects of one kind. It is used from several goroutines at once.
type Domain interface {
	// Serve returns an object as an API server would serve it, with its defaults, and the judge of answers about it.
	// It returns nil for an object that could not be.
	Serve(Object) (Object, Judge)
	// Valid is the costlier half of Serve, which is asked only about objects that turn out to matter.
	Valid(Object) bool
	// Variations are the changes that decide what the right answer is, whether or not a script looks at them.
	Variations() [][]Edit
	Fields
}

// Fields is the part of a Domain that editing an object takes.
type Fields interface {
	// Example returns a plain value for a field, or nil if there is no such field.
	Example(luatrace.Path) any
	// Implied returns the edits that must come with one.
	Implied(Object, Edit) []Edit
	// Essential reports whether a field must stay for a shrunken object to read as one of its kind.
	Essential(luatrace.Path) bool
}

// Judge names the way in which an answer is wrong, or returns "".
type Judge func(luavm.Answer) string

// Epoch is the time on the clock at the start of every search. Seeds should be from shortly before it.
var Epoch = time.Date(2026, time.January, 7, 12, 0, 0, 0, time.UTC)

// Input is all that a script's answer can depend on.
type Input struct {
	Object Object
	Clock  time.Time
	// Edits are what is special about it: the changes to a seed that the script has suggested.
	Edits []Edit
	// inherited has the changes that were open to the input that this one came from.
	inherited map[string]bool
}

// Answered is an input and what the traced script made of it. Only Argo's own VM can confirm that.
type Answered struct {
	Input
	Answer luavm.Answer
}

// Result is what a search found.
type Result struct {
	// Suspects has the first few inputs for each way of being wrong on each line, in the order of their discovery.
	Suspects []Answered
	// Corpus has the inputs that reached something new.
	Corpus []Answered
	// Reached is indexed as the Lines of the script's luatrace.Program.
	Reached map[int]bool
	Runs    int
}

// Effort says how hard a search tries.
type Effort struct {
	// maxRuns ends the search of a script with very many paths. Its unreached lines then say what was left.
	maxRuns int
	// randomRuns combine the changes that single decisions have suggested.
	randomRuns int
	// repeats is on how many inputs a change is tried that was already open to the input that they came from.
	repeats int
}

var (
	// Thorough is for a script whose every answer is judged, so that a mistake can hide in any pair of decisions.
	Thorough = Effort{maxRuns: 100_000, randomRuns: 1000, repeats: math.MaxInt}
	// Quick is for reaching each line of many scripts, with each field absent.
	Quick = Effort{maxRuns: 20_000, randomRuns: 30, repeats: 2}
)

const (
	suspectsOfKind = 3
	// batchSize inputs share one trip to the process that runs the script.
	batchSize = 32
)

type search struct {
	Result
	Effort
	script luavm.Script
	domain Domain
	edges  map[uint64]bool
	wrongs map[string]int
	// changes has every distinct change that was proposed.
	changes []change
	tries   map[string]int
	items   itemPool
	// breached ends the search, since each further run could cost a second.
	breached bool
}

// Search explores a script from some seeds. After an error there is no verdict on the script.
func Search(ctx context.Context, script luavm.Script, domain Domain, seeds []Object, effort Effort) (Result, error) {
	s, err := start(ctx, script, domain, seeds, effort)
	dice := rand.New(rand.NewPCG(1, 1))
	// The second round follows up what chance has found.
	for round, next := 0, 0; round < 2 && err == nil; round++ {
		for ; next < len(s.Corpus) && err == nil && s.Runs < s.maxRuns && !s.breached; next++ {
			err = s.expand(ctx, s.Corpus[next].Input)
		}
		if round == 0 && err == nil {
			err = s.try(ctx, s.randomInputs(dice))
		}
	}
	return s.Result, err
}

// Reach returns what a script reaches besides the known. It follows up only the inputs that reach something else.
func Reach(
	ctx context.Context, script luavm.Script, domain Domain, seeds []Object, known map[int]bool,
) (map[int]bool, error) {
	s, err := start(ctx, script, domain, seeds, Thorough)
	for next := 0; next < len(s.Corpus) && err == nil && s.Runs < s.maxRuns && !s.breached; next++ {
		var answer luavm.Answer
		if answer, err = s.run(s.Corpus[next].Input, luavm.Coverage); answer.Trace != nil &&
			slices.ContainsFunc(answer.Trace.Reached, func(reached int) bool { return !known[reached] }) {
			known = maps.Clone(known)
			for _, reached := range answer.Trace.Reached {
				known[reached] = true
			}
			err = s.expand(ctx, s.Corpus[next].Input)
		}
	}
	return s.Reached, err
}

func start(ctx context.Context, script luavm.Script, domain Domain, seeds []Object, effort Effort) (*search, error) {
	s := &search{
		Reached: map[int]bool{}, Effort: effort, script: script, domain: domain,
		edges: map[uint64]bool{}, wrongs: map[string]int{}, tries: map[string]int{}, items: itemPool{},
	}
	inputs := make([]Input, len(seeds))
	for i, seed := range seeds {
		inputs[i] = Input{Object: seed, Clock: Epoch}
	}
	return s, s.try(ctx, inputs)
}

func (s *search) run(input Input, mode luavm.Mode) (luavm.Answer, error) {
	return luavm.Run(luavm.Request{Script: s.script, Mode: mode, Clock: input.Clock}, input.Object)
}

// expand tries each change that an input's own trace suggests, and puts what is special about it in each variation.
func (s *search) expand(ctx context.Context, from Input) error {
	answer, err := s.run(from, luavm.Details)
	if err != nil || answer.Trace == nil {
		return err
	}
	var inputs []Input
	inherited := from.inherited
	from.inherited = map[string]bool{}
	for _, c := range propose(s.domain, from, answer.Trace) {
		if s.tries[c.key] == 0 {
			s.changes = append(s.changes, c)
		}
		// A field that was read early may be used late, so its absence is always worth a run.
		isRemoval := len(c.edits) == 1 && c.edits[0].Value == nil
		if from.inherited[c.key] = true; isRemoval || !inherited[c.key] || s.tries[c.key] < s.repeats {
			s.tries[c.key], inputs = s.tries[c.key]+1, append(inputs, s.changed(from, c))
		}
	}
	for _, c := range s.items.besides(from) {
		if s.tries[c.key]++; s.tries[c.key] <= s.repeats {
			inputs = append(inputs, s.changed(from, c))
		}
	}
	for _, variation := range s.domain.Variations() {
		inputs = append(inputs, s.varied(from, variation))
	}
	return s.try(ctx, inputs)
}

func (s *search) changed(input Input, c change) Input {
	if !c.clock.IsZero() {
		input.Clock = c.clock
		return input
	}
	input.Object = Edited(s.domain, input.Object, c.edits...)
	input.Edits = append(slices.Clip(input.Edits), c.edits...)
	return input
}

// varied repeats the input's own edits after the variation, except those that would simply undo it.
func (s *search) varied(input Input, variation []Edit) Input {
	input.Edits = slices.DeleteFunc(slices.Clone(input.Edits), func(own Edit) bool {
		return slices.ContainsFunc(variation, func(e Edit) bool { return slices.Equal(e.Path, own.Path) })
	})
	input.Object = Edited(s.domain, input.Object, slices.Concat(variation, input.Edits)...)
	return input
}

func (s *search) randomInputs(dice *rand.Rand) (inputs []Input) {
	variations := s.domain.Variations()
	for len(s.Corpus) > 0 && len(s.changes) > 0 && len(inputs) < s.randomRuns {
		input := s.Corpus[dice.IntN(len(s.Corpus))].Input
		for range min(dice.IntN(3), len(variations)) {
			input = s.varied(input, variations[dice.IntN(len(variations))])
		}
		for range 1 + dice.IntN(3) {
			input = s.changed(input, s.changes[dice.IntN(len(s.changes))])
		}
		inputs = append(inputs, input)
	}
	return inputs
}

type trial struct {
	Answered
	wrong string
	err   error
}

// try runs the inputs on every core, and then takes in their results in order, which keeps the search repeatable.
func (s *search) try(ctx context.Context, inputs []Input) error {
	if s.breached {
		return nil
	}
	batches := slices.Collect(slices.Chunk(inputs, batchSize))
	trials, err := process.Parallel(ctx, len(batches), func(i int) ([]trial, bool) { return s.runBatch(batches[i]) })
	for _, t := range slices.Concat(trials...) {
		if err == nil {
			err = s.takeIn(t)
		}
	}
	return err
}

// runBatch stops at an object that could be served, and on which the script passes a limit or cannot be judged.
func (s *search) runBatch(inputs []Input) (trials []trial, stop bool) {
	var cases []luavm.Case
	var judges []Judge
	for _, input := range inputs {
		var judge Judge
		if input.Object, judge = s.domain.Serve(input.Object); input.Object != nil {
			trials, judges = append(trials, trial{Input: input}), append(judges, judge)
			cases = append(cases, luavm.Case{Object: input.Object, Clock: input.Clock})
		}
	}
	for done := 0; done < len(cases); {
		answers, err := luavm.RunAll(luavm.Request{Script: s.script, Mode: luavm.Coverage}, cases[done:])
		for _, answer := range answers {
			trials[done].Answer, trials[done].wrong = answer, judges[done](answer)
			done++
		}
		last := &trials[done-1]
		if last.err = err; (err != nil || last.Answer.Breach != "") && s.domain.Valid(last.Object) {
			return trials[:done], true
		}
	}
	return trials, false
}

func (s *search) takeIn(t trial) error {
	s.Runs++
	trace := cmp.Or(t.Answer.Trace, &luatrace.Trace{})
	isNew := slices.ContainsFunc(trace.Edges, func(edge uint64) bool { return !s.edges[edge] })
	kind := fmt.Sprint(t.wrong, trace.ReturnLine, trace.StatusLine)
	isSuspect := t.wrong != "" && s.wrongs[kind] < suspectsOfKind
	if !isNew && !isSuspect && t.err == nil || !s.domain.Valid(t.Object) {
		return nil
	}
	if t.err != nil {
		return t.err
	}
	if isSuspect {
		s.wrongs[kind]++
		s.Suspects, s.breached = append(s.Suspects, t.Answered), t.Answer.Breach != ""
	}
	if isNew {
		s.Corpus = append(s.Corpus, t.Answered)
		s.items.collect(t.Object, nil)
		for _, edge := range trace.Edges {
			s.edges[edge] = true
		}
		for _, reached := range trace.Reached {
			s.Reached[reached] = true
		}
	}
	return nil
}
