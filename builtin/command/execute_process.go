package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
)

// ExecuteProcess declares the processor of that name.
func ExecuteProcess() sdk.ProcessorType {
	const scope = sdk.EnvironmentScope
	return sdk.ProcessorType{New: newExecutor, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ExecuteProcess",
		Bundle:      "nifi-standard-nar",
		Description: "Runs a program, without a shell, and makes FlowFiles of its output.",
		Tags:        []string{"command", "execute", "process", "ingest"},
		Input:       sdk.InputForbidden,
		Serial:      true,
		Effects:     true,
		Needs:       []sdk.Grant{sdk.RunCommands},
		Properties: []sdk.Property{
			{Name: "Command", Required: true, Expressions: scope, Lazy: true, Description: "The program's path, or its name on the PATH."},
			{Name: "Command Arguments", Expressions: scope, Lazy: true, Description: "The arguments. Double quotes protect the delimiter."},
			{Name: "Batch Duration", Kind: sdk.Duration,
				Description: "For a program that keeps running: how long its lines are gathered for each FlowFile. Without it, a FlowFile has all the output."},
			{Name: "Redirect Error Stream", Kind: sdk.Boolean, Default: "false", Description: "Whether its error output is taken too, or is logged."},
			{Name: "Working Directory", Expressions: scope, Lazy: true, Description: "Where it runs. It is made if it is missing."},
			{Name: "Argument Delimiter", Kind: sdk.AnyText, Default: " ", Required: true, Description: "The character between arguments."},
			{Name: "MIME Type", EarlierNames: []string{"Output MIME type"}, Description: "The output's mime.type, if there is no Batch Duration."},
		},
		Dynamic:       &sdk.DynamicProperty{Name: "An environment variable", Description: "Its value."},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "The output, if there is any, whatever the exit status."}},
		Writes: []sdk.Attribute{
			{Name: "command", Description: "The program."},
			{Name: "command.arguments", Description: "Its arguments."},
			{Name: "mime.type", Description: "The MIME Type."},
		},
	}}
}

type executor struct {
	host                      sdk.Host
	program, directory, batch sdk.Value
	list                      argumentList
	environment               []string
	takesErrors               bool
	mimeType                  string

	// life ends when the processor stops.
	life context.Context
	// command and arguments are those of the last launch.
	command, arguments string
	// lines is the output of a program that outlasts a trigger, or nil.
	lines chan []byte
}

func newExecutor(c sdk.Config) (sdk.Processor, error) {
	list, listErr := newArgumentList(c)
	environment, environmentErr := environmentOf(c)
	return &executor{
		host: c.Host, program: c.Get("Command"), directory: c.Get("Working Directory"), batch: c.Get("Batch Duration"), list: list,
		environment: environment, takesErrors: c.Get("Redirect Error Stream").Bool(), mimeType: c.Get("MIME Type").Text,
	}, errors.Join(listErr, environmentErr)
}

func (p *executor) Start(ctx context.Context) error {
	p.life = ctx
	return nil
}

// launch starts the program. finish must follow once its output has ended.
func (p *executor) launch() (c *child, finish func() error, err error) {
	var programErr, argumentsErr error
	p.command, programErr = p.program.Eval(nil)
	p.arguments, argumentsErr = p.list.value.Eval(nil)
	l, complaints := launch{program: p.command, environment: p.environment}, &lineLog{log: p.host.Log()}
	if l.directory, err = p.directory.Eval(nil); p.list.value.IsSet {
		l.arguments = split(p.arguments, p.list.delimiter)
	}
	if !p.takesErrors {
		l.stderr = complaints
	}
	if err = cmp.Or(programErr, argumentsErr, err); err == nil {
		c, err = l.start(p.life, p.host)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot run %s: %w", l.program, err)
	}
	return c, func() error {
		status, err := c.wait(p.life)
		if complaints.flush(); err == nil && status != 0 {
			p.host.Log().Warn(fmt.Sprintf("%s ended with the status %d", l.program, status))
		}
		return err
	}, nil
}

func (p *executor) Trigger(ctx context.Context, s sdk.Session) error {
	if p.batch.IsSet {
		return p.gatherBatch(ctx, s)
	}
	c, finish, err := p.launch()
	if err != nil {
		return err
	}
	ff := s.Create()
	if err = sdk.Import(ff, c.output); err != nil {
		c.kill()
	}
	if err = cmp.Or(finish(), err); err != nil {
		return err
	}
	if p.mimeType != "" {
		ff.Set("mime.type", p.mimeType)
	}
	p.deliver(s, ff)
	return nil
}

func (p *executor) gatherBatch(ctx context.Context, s sdk.Session) error {
	if p.lines == nil {
		c, finish, err := p.launch()
		if err != nil {
			return err
		}
		lines := make(chan []byte, 4)
		p.lines = lines
		go func() {
			defer close(lines)
			readLines(c.output, func(whole []byte) { lines <- whole })
			_ = finish() // only a stop makes it fail
		}()
	}
	batch, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.batch.Duration())
	defer cancel()
	err := p.gather(s, batch.Done())
	// A program that has ended is not run again any sooner.
	select {
	case <-batch.Done():
	case <-ctx.Done():
	}
	return err
}

// gather takes lines until the program ends, or the time does.
func (p *executor) gather(s sdk.Session, over <-chan struct{}) error {
	ff := s.Create()
	w := ff.Writer()
	for gathering := true; gathering; {
		var whole []byte
		select {
		case <-over:
			gathering = false
		case whole, gathering = <-p.lines:
			if !gathering {
				p.lines = nil
			}
		}
		if _, err := w.Write(whole); err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	p.deliver(s, ff)
	return nil
}

func (p *executor) deliver(s sdk.Session, ff sdk.FlowFile) {
	if ff.Size() == 0 {
		s.Remove(ff)
		return
	}
	ff.Set("command", p.command)
	if p.list.value.IsSet {
		ff.Set("command.arguments", p.arguments)
	}
	s.Transfer(ff, sdk.Success)
}

// Stop keeps what the program wrote after the last trigger.
func (p *executor) Stop(ctx context.Context) (err error) {
	if p.lines == nil {
		return nil
	}
	err = p.host.Transact(ctx, func(s sdk.Session) error { return p.gather(s, nil) })
	lost := 0
	for p.lines != nil {
		whole, more := <-p.lines
		if lost += len(whole); !more {
			break
		}
	}
	if lost > 0 {
		return fmt.Errorf("%d bytes of output are lost: %w", lost, err)
	} else if errors.Is(err, sdk.ErrBackPressure) {
		return nil
	}
	return err
}
