package luatrace

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua"
)

// maxOrigins is how many of the latest sources of a value are remembered.
const maxOrigins = 8

// sources follows values from the object to the places where they are tested. Lua's strings and numbers have no
// identity, so it goes by their contents: a wrong guess costs the explorer one run, and nothing else.
// A nil *sources records nothing.
type sources struct {
	trace *Trace
	// tables holds the path of each table of the object, and of each default that stands for an absent one.
	tables  map[lua.LValue]Path
	fields  map[string]int
	origins map[lua.LValue][]Origin
	// latest is the value that was produced last. If that is the one being used, its origins are certain.
	latest sourced
	// absent holds, for each branch on a nil, the fields that were missing.
	absent map[int][]Origin
	// texts were given to the string library, which passes their parts on in ways that are not watched.
	texts    []sourced
	compared map[string]bool
}

type sourced struct {
	value   lua.LValue
	origins []Origin
	literal bool
}

func newSources(trace *Trace, object lua.LValue) *sources {
	return &sources{
		trace: trace, tables: map[lua.LValue]Path{object: nil}, fields: map[string]int{},
		origins: map[lua.LValue][]Origin{}, absent: map[int][]Origin{}, compared: map[string]bool{},
	}
}

func (s *sources) produce(value lua.LValue, origins []Origin) {
	s.latest = sourced{value: value, origins: origins}
	if len(origins) > 0 && len(s.origins) < maxRecorded {
		s.origins[value] = latestOf(s.origins[value], origins)
	}
}

func latestOf(earlier, later []Origin) []Origin {
	all := slices.DeleteFunc(slices.Clone(earlier), func(o Origin) bool { return slices.Contains(later, o) })
	all = append(all, later...)
	return all[max(0, len(all)-maxOrigins):]
}

func computed(operands ...sourced) (origins []Origin) {
	for _, operand := range operands {
		for _, origin := range operand.origins {
			origin.Computed = true
			origins = latestOf(origins, []Origin{origin})
		}
	}
	return origins
}

func (s *sources) of(value lua.LValue, at *site) sourced {
	switch {
	case s == nil || at.literal:
		return sourced{value: value, literal: true}
	case at.direct && s.latest.value == value && len(s.latest.origins) > 0:
		return s.latest
	}
	origins := s.origins[value]
	if text, ok := value.(lua.LString); ok && len(origins) == 0 && text != "" {
		for _, whole := range s.texts {
			if strings.Contains(whole.value.String(), string(text)) {
				origins = latestOf(origins, computed(whole))
			}
		}
	}
	return sourced{value: value, origins: origins}
}

func (s *sources) field(path Path) int {
	name := path.String()
	if _, known := s.fields[name]; !known && len(s.fields) < maxRecorded {
		s.fields[name], s.trace.Fields = len(s.trace.Fields), append(s.trace.Fields, path)
	}
	return s.fields[name]
}

// read reports whether table[key] is a field of the object.
func (s *sources) read(table, key, found lua.LValue) bool {
	parent, inObject := s.tables[table]
	step := Step{Key: lua.LVAsString(key)}
	if number, isIndex := key.(lua.LNumber); isIndex {
		step = Step{Index: int(number) - 1}
	}
	if !inObject || step.Index < 0 || key.Type() != lua.LTNumber && step.Key == "" {
		return false
	}
	if _, known := s.tables[found]; !known && found.Type() == lua.LTTable {
		s.tables[found] = parent.To(step)
	}
	s.produce(found, []Origin{{Field: s.field(parent.To(step))}})
	return true
}

func (s *sources) index(table, key, found lua.LValue, literalKey bool) {
	own, isTable := table.(*lua.LTable)
	if s == nil || !isTable {
		return
	}
	wanted := s.of(key, &site{literal: literalKey})
	if s.read(table, key, found) {
		return
	}
	// Either the script looks a field up among its constants, or a constant among the fields that it has collected.
	if len(wanted.origins) > 0 || found == lua.LNil {
		for entry := range entries(own) {
			s.record(Equals, wanted, entry)
			if found == lua.LNil {
				s.record(Equals, s.of(entry, &site{}), key)
			}
		}
	}
	s.latest = sourced{}
}

// entries yields in the order of insertion, which ForEach does not.
func entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		key, value := table.Next(lua.LNil)
		for count := 0; count < 256 && key != lua.LNil && yield(key, value); count++ {
			key, value = table.Next(key)
		}
	}
}

func (s *sources) branch(number int, value lua.LValue, at *site) {
	if s != nil {
		if s.absent[number] = nil; value == lua.LNil {
			s.absent[number] = s.of(value, at).origins
		}
	}
}

// fallback lets the default in `field or default` stand for the field.
func (s *sources) fallback(branch int, value lua.LValue) {
	if s == nil || len(s.absent[branch]) == 0 {
		return
	}
	missing := s.absent[branch]
	table, isTable := value.(*lua.LTable)
	if last := missing[len(missing)-1]; isTable && last.Aspect == Value && !last.Computed {
		if first, _ := table.Next(lua.LNil); first == lua.LNil {
			s.tables[table] = s.trace.Fields[last.Field]
		}
	}
	s.produce(value, missing)
}

func (s *sources) compute(result lua.LValue, operands ...sourced) {
	if s != nil {
		s.produce(result, computed(operands...))
	}
}

func (s *sources) length(result lua.LValue, of sourced) {
	if s == nil {
		return
	}
	if path, inObject := s.tables[of.value]; inObject {
		of.origins = []Origin{{Field: s.field(path), Aspect: Length}}
	}
	s.compute(result, of)
}

func (s *sources) compare(a, b sourced, orders bool) {
	if s == nil {
		return
	}
	relation := Equals
	if orders {
		relation = Orders
	}
	for _, pair := range [][2]sourced{{a, b}, {b, a}} {
		s.record(relation, pair[0], pair[1].value)
		// A count can equal some field by chance, so a number may always be one.
		if pair[0].value.Type() == lua.LTNumber && !pair[0].literal {
			s.add(Comparison{Relation: relation, Value: scalar(pair[0].value), Other: scalar(pair[1].value)})
		}
	}
}

func (s *sources) record(relation Relation, tested sourced, other lua.LValue) {
	if len(tested.origins) > 0 {
		s.add(Comparison{relation, scalar(tested.value), scalar(other), tested.origins})
	}
}

func (s *sources) add(c Comparison) {
	if key := fmt.Sprint(c); c.Other != nil && !s.compared[key] && len(s.compared) < maxRecorded {
		s.compared[key], s.trace.Comparisons = true, append(s.trace.Comparisons, c)
	}
}

func scalar(value lua.LValue) any {
	switch value := value.(type) {
	case lua.LString:
		return string(value[:min(len(value), 1<<12)])
	case lua.LNumber:
		return float64(value)
	case lua.LBool:
		return bool(value)
	}
	return nil
}

func (s *sources) library(name string, args, results []lua.LValue) {
	if len(args) == 0 {
		return
	}
	first := s.of(args[0], &site{direct: true})
	table, isTable := args[0].(*lua.LTable)
	switch name {
	case "pairs", "ipairs", "next", "unpack", "concat", "sort":
		if isTable {
			s.readAll(table)
		}
		if name != "concat" {
			return
		}
	case "rawget":
		s.index(args[0], args[1], results[0], false)
		return
	case "getn", "maxn":
		s.length(results[0], first)
		return
	case "tonumber":
		if results[0] == lua.LNil {
			s.record(Equals, first, lua.LString("1"))
		}
	case "find", "match", "gmatch", "gfind", "gsub":
		s.search(first, args[1], name == "find" && len(args) > 3 && lua.LVAsBool(args[3]))
	}
	operands := []sourced{first}
	for _, arg := range args {
		operands = append(operands, s.of(arg, &site{}))
		if table, ok := arg.(*lua.LTable); ok {
			for _, value := range entries(table) {
				operands = append(operands, s.of(value, &site{}))
			}
		}
	}
	for _, result := range slices.Backward(results) {
		if table, ok := result.(*lua.LTable); ok {
			for _, value := range entries(table) {
				s.compute(value, operands...)
			}
		} else if result != lua.LNil {
			s.compute(result, operands...)
		}
	}
}

func (s *sources) readAll(table *lua.LTable) {
	for key, value := range entries(table) {
		if s.read(table, key, value) && key.Type() == lua.LTString {
			s.produce(key, []Origin{{Field: s.latest.origins[0].Field, Aspect: Key}})
		}
	}
}

var word = regexp.MustCompile(`[\w./-]+`)

func (s *sources) search(text sourced, pattern lua.LValue, plain bool) {
	relation := Matches
	if plain {
		relation = Contains
	}
	s.record(relation, text, pattern)
	if len(text.origins) > 0 && len(s.texts) < maxOrigins*maxOrigins {
		s.texts = append(s.texts, text)
	}
	// The field may be the pattern, and the text a list of constants.
	if sought := s.of(pattern, &site{}); len(text.origins) == 0 {
		for _, listed := range word.FindAllString(text.value.String(), 64) {
			for _, origin := range sought.origins {
				s.add(Comparison{Equals, nil, listed, []Origin{{Field: origin.Field, Aspect: origin.Aspect}}})
			}
		}
	}
}
