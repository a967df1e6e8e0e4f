package expr

import (
	"strconv"
	"sync/atomic"

	"github.com/runnelhq/runnel/sdk"
)

// scope is what an evaluator sees. At four words it travels in registers, so
// evaluation allocates nothing for it.
type scope struct {
	flowFile sdk.Metadata
	extra    map[string]string
	frame    *frame
}

// frame is the rest of a scope. An expression's own frame is shared between
// goroutines, so whatever needs to write to one works on a copy.
type frame struct {
	variable   func(name string) (string, bool)
	sequence   *atomic.Int64
	parameters []value
	memos      []atomic.Pointer[memo]
	state      interface {
		Get(key string) (string, bool)
	}

	item         value       // the current value of an any… or all… loop
	reductions   []reduction // that loop's joins and counts so far
	dynamicDepth int
	spent        *budget
	stopwatch    *stopwatch
}

func (p *Program) newFrame(variable func(string) (string, bool)) frame {
	return frame{
		variable:   variable,
		parameters: make([]value, len(p.parameters)),
		memos:      make([]atomic.Pointer[memo], p.memos),
	}
}

// nested gives a scope whose frame may be written to.
func (s scope) nested() scope {
	own := *s.frame
	if own.spent == nil {
		own.spent = new(budget)
	}
	s.frame = &own
	return s
}

// facts are the names under which expressions see a FlowFile's Info.
var facts = map[string]func(sdk.Info) int64{
	"flowFileId":       func(i sdk.Info) int64 { return int64(i.ID) },
	"queueDateIndex":   func(i sdk.Info) int64 { return int64(i.ID) },
	"fileSize":         func(i sdk.Info) int64 { return i.Size },
	"entryDate":        func(i sdk.Info) int64 { return i.Entered },
	"lineageStartDate": func(i sdk.Info) int64 { return i.LineageStart },
	"lastQueueDate":    func(i sdk.Info) int64 { return i.Queued },
}

// lookup resolves a name in NiFi's order. The caller passes facts[name], so that
// a constant name pays for that once.
func (s scope) lookup(name string, fact func(sdk.Info) int64) value {
	if s.extra != nil {
		if found, ok := s.extra[name]; ok {
			return text(found)
		}
	}
	if s.flowFile != nil {
		if fact != nil {
			return text(strconv.FormatInt(fact(s.flowFile.Info()), 10))
		}
		if found, ok := s.flowFile.Lookup(name); ok {
			return text(found)
		}
	}
	if s.frame.variable != nil {
		return optionalText(s.frame.variable(name))
	}
	return value{}
}
