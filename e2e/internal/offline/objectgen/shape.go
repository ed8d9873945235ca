package objectgen

import "cmp"

// evidence is what a script's use of a value says about its type. The later outweighs the earlier.
type evidence int

const (
	unknown evidence = iota
	testedForTruth
	joinedAsText
	measured // by #, which takes a list
	ordered  // or added up, which a mistaken script does to a text too
	isBool
	isText
	isNumber
	searchedAsText
)

// shape is what is known about all the values that can meet in one variable, field or parameter.
type shape struct {
	// merged is set once this shape has become a part of another.
	merged *shape
	scalar evidence

	isTable, isList bool
	fields          map[string]*shape
	// keys and items are those of a loop or of a computed index.
	keys, items *shape

	params, results []*shape
}

func (s *shape) root() *shape {
	if s.merged == nil {
		return s
	}
	s.merged = s.merged.root()
	return s.merged
}

func (s *shape) note(e evidence) *shape {
	s.root().scalar = max(s.root().scalar, e)
	return s
}

func (s *shape) table() *shape {
	s.root().isTable = true
	return s.root()
}

func (s *shape) field(name string) *shape {
	if s = s.table(); s.fields == nil {
		s.fields = map[string]*shape{}
	}
	if s.fields[name] == nil {
		s.fields[name] = &shape{}
		if name == "message" || name == "reason" {
			s.fields[name].scalar = joinedAsText
		}
	}
	return s.fields[name]
}

func (s *shape) key() *shape {
	s = s.table()
	s.keys = cmp.Or(s.keys, &shape{})
	return s.keys
}

func (s *shape) item() *shape {
	s = s.table()
	s.items = cmp.Or(s.items, &shape{})
	return s.items
}

func (s *shape) listItem() *shape {
	s.root().isList = true
	return s.item()
}

func nth(list *[]*shape, i int) *shape {
	for len(*list) <= i {
		*list = append(*list, &shape{})
	}
	return (*list)[i]
}

func (s *shape) param(i int) *shape  { return nth(&s.root().params, i) }
func (s *shape) result(i int) *shape { return nth(&s.root().results, i) }

// merge makes two shapes one. It makes no new shape, and so ends even on those that contain themselves.
func merge(a, b *shape) *shape {
	if a, b = a.root(), b.root(); a == b {
		return a
	}
	b.merged = a
	a.scalar, a.isTable, a.isList = max(a.scalar, b.scalar), a.isTable || b.isTable, a.isList || b.isList
	var pairs [][2]*shape
	adopt := func(own, other *shape) *shape {
		if own != nil && other != nil {
			pairs = append(pairs, [2]*shape{own, other})
		}
		return cmp.Or(own, other)
	}
	adoptAll := func(own, others []*shape) []*shape {
		for i := range min(len(own), len(others)) {
			adopt(own[i], others[i])
		}
		return append(own, others[min(len(own), len(others)):]...)
	}
	if a.fields == nil && b.fields != nil {
		a.fields = map[string]*shape{}
	}
	for name, field := range b.fields {
		a.fields[name] = adopt(a.fields[name], field)
	}
	a.keys, a.items = adopt(a.keys, b.keys), adopt(a.items, b.items)
	a.params, a.results = adoptAll(a.params, b.params), adoptAll(a.results, b.results)
	for _, pair := range pairs {
		merge(pair[0], pair[1])
	}
	return a.root()
}
