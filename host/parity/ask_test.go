package parity_test

import (
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/runnelhq/runnel/sdk"
)

// system is NiFi or Runnel, running one processor at a time.
type system interface {
	// begin starts a case, with empty caches. If they are shared, they last through its steps.
	begin(t *testing.T, shared bool)
	// open says whether the settings are valid. If so, finish must follow.
	open(t *testing.T, processor sdk.ProcessorType, properties map[string]string) bool
	feed(t *testing.T, input flowFile)
	feedTogether(t *testing.T, inputs []flowFile)
	// trigger runs a source once, or starts a listener.
	trigger(t *testing.T)
	exchange(t *testing.T, port int, request []byte) (response []byte)
	// reach lets the processor connect to a listener's port, and gives all that must be served for it.
	reach(t *testing.T, listener net.Listener) []net.Listener
	// triggerAgain runs a source once more.
	triggerAgain(t *testing.T)
	send(t *testing.T, network string, port int, messages [][]byte)
	// sink serves a port. heard gives each connection's or datagram's bytes, after finish.
	sink(t *testing.T, network string, port int) (heard func() [][]byte)
	// serve has a HandleHttpRequest feed the processor.
	serve(t *testing.T, port int)
	finish(t *testing.T) outcome
	// account is the user and group that it runs as.
	account(t *testing.T) (user, group string)
}

type flowFile struct {
	Relationship string            `json:"relationship"`
	Attributes   map[string]string `json:"attributes"`
	Content      []byte            `json:"content"`
	Penalized    bool              `json:"penalized"`
}

type outcome struct {
	Outputs []flowFile
	Queued  int
	Logged  []string
}

// trial is one question put to one system.
type trial struct {
	question
	t      *testing.T
	system system
	dir    string
	ports  [2]int
	server *server
	lines  []string
	fed    int
}

// ask gives a system's answer, a line for each fact.
func ask(t *testing.T, s system, processor string, q question) string {
	tr := &trial{question: q, t: t, system: s, dir: makeFiles(t, q.Files)}
	s.begin(t, q.Shared)
	if strings.Contains(fmt.Sprint(q.Properties), "@PORT") || q.Served {
		tr.ports = freePorts(t)
	}
	if strings.Contains(fmt.Sprint(q.Properties), "@SERVER@") {
		tr.startServer()
	}
	var ended []flowFile
	pending := tr.flowFiles(q.Inputs)
	for _, step := range slices.Concat([]step{{Processor: processor, Properties: q.Properties}}, q.Then) {
		var inputs []flowFile
		for _, ff := range pending {
			if ff.Relationship == step.From {
				inputs = append(inputs, ff)
			} else {
				ended = append(ended, ff)
			}
		}
		pending = tr.run(processorNamed(t, step.Processor), step.Properties, append(inputs, tr.flowFiles(step.Inputs)...))
	}
	tr.noteHeard()
	tr.noteOutputs(append(ended, pending...))
	tr.noteFiles()
	if len(tr.lines) == 0 {
		return "valid\n"
	}
	return strings.Join(tr.lines, "\n") + "\n"
}

func (tr *trial) flowFiles(inputs []input) (all []flowFile) {
	for _, in := range inputs {
		tr.fed++
		attributes := merged(map[string]string{sdk.Filename: strconv.Itoa(tr.fed), sdk.Path: "./"}, tr.Attributes, in.Attributes)
		all = append(all, flowFile{Attributes: tr.fill(attributes), Content: []byte(in.Content)})
	}
	return all
}

func (tr *trial) note(format string, args ...any) {
	tr.lines = append(tr.lines, fmt.Sprintf(format, args...))
}

func (tr *trial) fill(values map[string]string) map[string]string {
	places := strings.NewReplacer("@DIR@", tr.dir, "@PORT@", strconv.Itoa(tr.ports[0]), "@PORT2@", strconv.Itoa(tr.ports[1]))
	filled := map[string]string{}
	for name, value := range values {
		if filled[name] = places.Replace(value); tr.server != nil {
			filled[name] = strings.ReplaceAll(filled[name], "@SERVER@", tr.server.address)
		}
	}
	return filled
}

func (tr *trial) run(processor sdk.ProcessorType, properties map[string]string, inputs []flowFile) []flowFile {
	if tr.Source {
		processor.Input = sdk.InputForbidden
	} else if processor.Input == sdk.InputAllowed && tr.server != nil {
		processor.Input = sdk.InputRequired
	}
	if !tr.system.open(tr.t, processor, tr.fill(properties)) {
		tr.note("invalid")
		return nil
	}
	switch {
	case processor.Listener && len(tr.Requests) > 0:
		tr.system.trigger(tr.t)
		tr.sendRequests()
	case len(tr.Messages) > 0:
		tr.system.trigger(tr.t)
		tr.sendMessages()
	case tr.Network != "":
		defer tr.noteSunk(tr.system.sink(tr.t, tr.Network, tr.ports[0]))
	case tr.Served:
		tr.system.serve(tr.t, tr.ports[0])
		tr.sendRequests()
	case !processor.Listener && processor.Input == sdk.InputForbidden:
		tr.system.trigger(tr.t)
		tr.playRounds()
	}
	for i := range inputs {
		inputs[i].Attributes = merged(inputs[i].Attributes)
		if delete(inputs[i].Attributes, sdk.UUID); !tr.Together {
			tr.system.feed(tr.t, inputs[i])
		}
	}
	if tr.Together && len(inputs) > 0 {
		tr.system.feedTogether(tr.t, inputs)
	}
	result := tr.system.finish(tr.t)
	if result.Queued > 0 {
		tr.note("queued %d", result.Queued)
	}
	for _, message := range result.Logged {
		if at := strings.Index(message, tr.Logs); tr.Logs != "" && at >= 0 {
			tr.note("log %q", tr.steadyLog(message[at:]))
		}
	}
	return result.Outputs
}
