package peers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// ControllerVersion is the NiFi release whose flow controller StartNiFi runs.
const ControllerVersion = "1.28.1"

// NiFi is NiFi's flow controller, with its scheduler, its FlowFile, content and
// provenance repositories and its standard processors, but no web server. Its
// settings are the release's, except for a 2 GB heap, 2 GB of provenance, no
// content archive and no swapping. A stand-in that only sets attributes replaces
// UpdateAttribute, and plain maps the cache, lookup and HTTP context services.
//
// It opens no port itself, but ListenHTTP listens on every address: run that only
// where there is none but loopback.
type NiFi struct {
	cmd      *exec.Cmd
	dir      string
	requests io.WriteCloser
	answers  *json.Decoder
}

// Tuning applies to every processor that supports it.
type Tuning struct {
	Tasks       int           `json:"tasks"`
	RunDuration time.Duration `json:"runDuration"`
}

func (t Tuning) String() string {
	return fmt.Sprintf("Concurrent Tasks %d, Run Duration %s", t.Tasks, t.RunDuration)
}

// Count is what a processor has committed since NiFi started.
type Count struct{ In, Out int64 }

// StartNiFi starts NiFi in a new directory under parent. It ends when ctx does, or
// this process; Close also removes the directory.
func StartNiFi(ctx context.Context, parent string) (n *NiFi, err error) {
	const nifi, jar = "org.apache.nifi:nifi-", ":" + ControllerVersion + ":jar"
	program := javaProgram{main: "Controller", helpers: []string{"Backlog", "FlowImport", "RequestMap", "SetAttributes", "StandIns"}, classPath: []string{"conf"}, artifacts: []string{
		nifi + "framework-core" + jar, nifi + "persistent-provenance-repository" + jar, nifi + "standard-processors" + jar,
		nifi + "nar-utils" + jar, nifi + "server-api" + jar, nifi + "record-serialization-services" + jar,
		"com.github.luben:zstd-jni:1.5.7-4:jar",
		nifi + "standard-services-api-nar:" + ControllerVersion + ":nar",
		nifi + "resources:" + ControllerVersion + ":zip:resources",
		"org.eclipse.jetty:jetty-servlet:9.4.56.v20240826:jar",
		"org.slf4j:slf4j-api:1.7.36:jar", "org.slf4j:slf4j-simple:1.7.36:jar",
	}}
	cmd, fetched, err := program.command(ctx, "-Xms2g", "-Xmx2g", "-Djava.net.preferIPv4Stack=true", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "nifi-")
	if err != nil {
		return nil, err
	}
	n = &NiFi{cmd: cmd, dir: dir}
	if err := n.launch(filepath.Join(fetched, "conf")); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return n, nil
}

func (n *NiFi) launch(conf string) error {
	if err := os.CopyFS(filepath.Join(n.dir, "conf"), os.DirFS(conf)); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(n.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	n.cmd.Dir, n.cmd.Stderr = n.dir, log
	if n.requests, err = n.cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := n.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	n.answers = json.NewDecoder(answers)
	return n.cmd.Start()
}

// PID is the JVM's process id.
func (n *NiFi) PID() int { return n.cmd.Process.Pid }

// Load imports a flow definition, as `runnel convert --to json` writes it, and
// fails if NiFi finds a processor invalid. It takes the place of the last flow, which
// must have stopped. Of the names that types give a property, NiFi picks its own.
func (n *NiFi) Load(definition []byte, types ...sdk.Descriptor) error {
	names := map[string][][]string{}
	for _, d := range types {
		for _, class := range append([]string{d.Type}, d.EarlierTypes...) {
			for _, p := range d.Properties {
				names[class] = append(names[class], append([]string{p.Name}, p.EarlierNames...))
			}
		}
	}
	return n.call("load", map[string]any{"definition": json.RawMessage(definition), "names": names}, nil)
}

// Backlog is FlowFiles that wait for the first of some processors.
type Backlog struct {
	Tuning
	Processors []string          `json:"processors"`
	File       string            `json:"file"`
	Attributes map[string]string `json:"attributes"`
	Copies     int               `json:"copies"`
}

// Clear starts the processors, queues the backlog, and times them until it is gone.
// If the first is a source, it is timed until it has put something out.
func (n *NiFi) Clear(backlog Backlog) (elapsed time.Duration, err error) {
	err = n.call("clear", backlog, &elapsed)
	return elapsed, err
}

// Start starts every processor.
func (n *NiFi) Start(tuning Tuning) error { return n.call("start", tuning, nil) }

// Drain stops the sources, waits for the queues to empty, and stops the rest.
func (n *NiFi) Drain() error { return n.call("drain", nil, nil) }

// Counts gives each processor's, by name, and as Failed what waits before a funnel.
func (n *NiFi) Counts() (counts map[string]Count, err error) {
	err = n.call("counts", nil, &counts)
	return counts, err
}

// Close ends NiFi and removes its repositories.
func (n *NiFi) Close() error {
	_ = n.requests.Close() // the JVM halts at the end of its input
	_ = n.cmd.Wait()       // an earlier call has reported any failure
	return os.RemoveAll(n.dir)
}

func (n *NiFi) call(verb string, argument, answer any) error {
	err := json.NewEncoder(n.requests).Encode(map[string]any{"verb": verb, "argument": argument})
	if err == nil {
		err = n.answers.Decode(&answer)
	}
	if err != nil {
		log, _ := os.ReadFile(filepath.Join(n.dir, "log"))
		return fmt.Errorf("NiFi failed to %s: %w\n%s", verb, err, log[max(0, len(log)-6000):])
	}
	return nil
}
