// Package graphlib is Python's graphlib module.
package graphlib

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	sorterClass = o.NewClass("graphlib.TopologicalSorter")
	cycleError  = o.NewClass("graphlib.CycleError", o.ValueError)
	orderClass  = o.NewIteratorClass("generator").Final()
)

func init() {
	o.RegisterModule("graphlib", func(_ *o.Thread, m *o.Module) { m.Classes(sorterClass, cycleError) })
	sorterClass.Define(defineSorter)
}

type node struct {
	value      o.Value
	successors []*node
	// waitsFor counts the predecessors that aren't done.
	waitsFor      int
	isOut, isDone bool
}

type sorter struct {
	// positions maps a node's value to its place in nodes.
	positions  *o.Dict
	nodes      []*node
	ready      []*node
	isPrepared bool
	// out counts the nodes that were handed out, and aren't done.
	out int
}

func (*sorter) Type() *o.Type { return sorterClass.AsType() }

func (s *sorter) nodeFor(t *o.Thread, value o.Value) *node {
	position := s.positions.Get(t, value)
	if position == nil {
		position = o.Int(len(s.nodes))
		s.nodes = append(s.nodes, &node{value: value})
		s.positions.Set(t, value, position)
	}
	return s.nodes[position.(o.Int)]
}

func (s *sorter) add(t *o.Thread, value, predecessors o.Value) {
	if s.isPrepared {
		panic(o.ValueError.Errorf("Nodes cannot be added after a call to prepare()"))
	}
	added := s.nodeFor(t, value)
	for item := range t.Each(predecessors) {
		predecessor := s.nodeFor(t, item)
		predecessor.successors = append(predecessor.successors, added)
		added.waitsFor++
	}
}

func (s *sorter) prepare(t *o.Thread) {
	if s.isPrepared {
		panic(o.ValueError.Errorf("cannot prepare() more than once"))
	}
	s.isPrepared = true
	s.ready = slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return n.waitsFor > 0 })
	if cycle := s.findCycle(t); cycle != nil {
		panic(cycleError.New(o.NewStr("nodes are in a cycle"), o.NewList(valuesOf(cycle))))
	}
}

// findCycle searches depth first, with a path of its own, since a graph may be deeper than the stack.
func (s *sorter) findCycle(t *o.Thread) []*node {
	// followed counts the edges taken from each node seen; it is -1 once the node has left the path.
	followed := map[*node]int{}
	for _, root := range s.nodes {
		for path := []*node{root}; len(path) > 0; {
			t.Tick()
			last := path[len(path)-1]
			edge := followed[last]
			if edge < 0 || edge == len(last.successors) {
				followed[last], path = -1, path[:len(path)-1]
				continue
			}
			followed[last]++
			next := last.successors[edge]
			if path = append(path, next); followed[next] > 0 {
				return path[slices.Index(path, next):]
			}
		}
	}
	return nil
}

func valuesOf(nodes []*node) []o.Value {
	values := make([]o.Value, len(nodes))
	for i, n := range nodes {
		values[i] = n.value
	}
	return values
}

func (s *sorter) requirePrepared() {
	if !s.isPrepared {
		panic(o.ValueError.Errorf("prepare() must be called first"))
	}
}

func (s *sorter) takeReady() *o.Tuple {
	s.requirePrepared()
	taken := s.ready
	for _, n := range taken {
		n.isOut = true
	}
	s.ready, s.out = nil, s.out+len(taken)
	return o.TupleOf(valuesOf(taken))
}

func (s *sorter) finish(t *o.Thread, values o.Value) {
	s.requirePrepared()
	for value := range t.Each(values) {
		position, ok := s.positions.Get(t, value).(o.Int)
		switch {
		case !ok:
			panic(o.ValueError.Errorf("node %s was not added using add()", t.Repr(value)))
		case !s.nodes[position].isOut:
			panic(o.ValueError.Errorf("node %s was not passed out (still not ready)", t.Repr(value)))
		case s.nodes[position].isDone:
			panic(o.ValueError.Errorf("node %s was already marked done", t.Repr(value)))
		}
		s.nodes[position].isDone = true
		s.out--
		for _, successor := range s.nodes[position].successors {
			if successor.waitsFor--; successor.waitsFor == 0 {
				s.ready = append(s.ready, successor)
			}
		}
	}
}

func staticOrder(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	var group, waiting []o.Value
	isStarted, isOver := false, false
	return o.NewIterator(orderClass, func() o.Value {
		for len(waiting) == 0 {
			if isOver {
				return nil
			}
			// An exception ends the iteration too.
			if isOver = true; isStarted {
				t.CallMethod(self, "done", group...)
			} else {
				t.CallMethod(self, "prepare")
			}
			if t.Truth(t.CallMethod(self, "is_active")) {
				group = t.Collect(t.CallMethod(self, "get_ready"))
				waiting, isStarted, isOver = group, true, false
			}
		}
		next := waiting[0]
		waiting = waiting[1:]
		return next
	})
}

func defineSorter(c *o.Class) {
	generics.Subscriptable(c)
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &sorter{positions: o.NewDict()} })
	o.Method(c, "def __init__(graph=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if a[0] != o.None {
			for item := range t.Each(t.CallMethod(a[0], "items")) {
				pair := slices.Clone(t.Unpack(item, 2))
				t.Invoke(t.GetAttr(self, "add"), pair[0], t.Collect(pair[1]), nil)
			}
		}
		return o.None
	})
	change := func(signature string, run func(t *o.Thread, s *sorter, a []o.Value)) {
		o.Method(c, "def "+signature, func(t *o.Thread, s *sorter, a []o.Value) o.Value {
			run(t, s, a)
			return o.None
		})
	}
	change("add(node, *predecessors)", func(t *o.Thread, s *sorter, a []o.Value) { s.add(t, a[0], a[1]) })
	change("prepare()", func(t *o.Thread, s *sorter, _ []o.Value) { s.prepare(t) })
	change("done(*nodes)", func(t *o.Thread, s *sorter, a []o.Value) { s.finish(t, a[0]) })
	o.Method(c, "def get_ready()", func(_ *o.Thread, s *sorter, _ []o.Value) o.Value { return s.takeReady() })
	for _, signature := range []string{"def is_active()", "def __bool__()"} {
		o.Method(c, signature, func(_ *o.Thread, s *sorter, _ []o.Value) o.Value {
			s.requirePrepared()
			return o.Bool(s.out > 0 || len(s.ready) > 0)
		})
	}
	o.Method(c, "def static_order()", staticOrder)
}
