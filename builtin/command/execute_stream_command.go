package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	argumentsStrategy = "Command Arguments Strategy"
	inOneProperty     = "Command Arguments Property"
	argumentPrefix    = "command.argument."

	toOriginal = "original"
	toOutput   = "output stream"
	toNonzero  = "nonzero status"

	maxErrorText = 4000
)

// ExecuteStreamCommand declares the processor of that name.
func ExecuteStreamCommand() sdk.ProcessorType {
	const scope = sdk.FlowFileScope
	listed := sdk.If(argumentsStrategy, inOneProperty)
	return sdk.ProcessorType{New: newStreamer, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ExecuteStreamCommand",
		Bundle:      "nifi-standard-nar",
		Description: "Runs a program for each FlowFile, without a shell. The content is its input, and its output becomes a new FlowFile.",
		Tags:        []string{"command", "execute", "stream"},
		Effects:     true,
		Needs:       []sdk.Grant{sdk.RunCommands},
		Properties: []sdk.Property{
			{Name: "Working Directory", Expressions: scope, Description: "Where it runs. It is made if it is missing."},
			{Name: "Command Path", Required: true, Expressions: scope, Description: "The program's path, or its name on the PATH."},
			{Name: argumentsStrategy, EarlierNames: []string{"argumentsStrategy"}, Default: inOneProperty,
				Allowed: sdk.Choices(inOneProperty, "Dynamic Property Arguments"), Description: "Where the arguments are given."},
			{Name: "Command Arguments", Kind: sdk.AnyText, Expressions: scope, When: listed,
				Description: "The arguments. Double quotes protect the delimiter. An expression's result is never split, unless it is the whole value."},
			{Name: "Argument Delimiter", Kind: sdk.AnyText, Default: ";", Required: true, When: listed, Description: "The character between arguments."},
			{Name: "Ignore STDIN", Kind: sdk.Boolean, Default: "false", Description: "Whether the program gets no input."},
			{Name: "Output Destination Attribute", Description: "Puts the output in this attribute of the FlowFile, and not in a new one."},
			{Name: "Max Attribute Length", Kind: sdk.PositiveInteger, Default: "256", Description: "How many bytes of the output go there."},
			{Name: "Output MIME Type", Description: "The output's mime.type."},
		},
		Dynamic: &sdk.DynamicProperty{
			Name: "An environment variable, or " + argumentPrefix + "NUMBER", Kind: sdk.AnyText, MayBeSensitive: true,
			Description: "The variable's value, or that argument. Only arguments may hold expressions.",
		},
		Relationships: []sdk.Relationship{
			{Name: toOriginal, Description: "The FlowFiles that came."},
			{Name: toOutput, AutoTerminated: true, Description: "The output, if the exit status is 0 and there is no Output Destination Attribute."},
			{Name: toNonzero, AutoTerminated: true, Description: "The output, if the status is another. It is penalized."},
		},
		Writes: []sdk.Attribute{
			{Name: "execution.command", Description: "The program."},
			{Name: "execution.command.args", Description: "Its arguments. Those from added properties are masked."},
			{Name: "execution.status", Description: "Its exit status."},
			{Name: "execution.error", Description: "The first 4,000 bytes of its error output."},
			{Name: "mime.type", Description: "The Output MIME Type."},
		},
	}}
}

type streamer struct {
	host                 sdk.Host
	program, directory   sdk.Value
	list                 argumentList
	numbered             []sdk.Value
	environment          []string
	listed, ignoresInput bool
	attribute, mimeType  string
	attributeSize        int
}

func newStreamer(c sdk.Config) (sdk.Processor, error) {
	list, listErr := newArgumentList(c)
	environment, environmentErr := environmentOf(c)
	numbered, numberedErr := numberedArguments(c)
	p := &streamer{
		host: c.Host, program: c.Get("Command Path"), directory: c.Get("Working Directory"), list: list, numbered: numbered, environment: environment,
		listed: c.Get(argumentsStrategy).Text == inOneProperty, ignoresInput: c.Get("Ignore STDIN").Bool(), mimeType: c.Get("Output MIME Type").Text,
		attribute: c.Get("Output Destination Attribute").Text, attributeSize: c.Get("Max Attribute Length").Int(),
	}
	return sdk.Each(p.process), errors.Join(listErr, environmentErr, numberedErr)
}

func numberedArguments(c sdk.Config) (arguments []sdk.Value, err error) {
	numbers := map[string]uint64{}
	for _, value := range c.Dynamic {
		digits, ok := strings.CutPrefix(value.Name, argumentPrefix)
		number, bad := strconv.ParseUint(digits, 10, 64)
		if !ok || bad != nil {
			continue
		}
		numbers[value.Name] = number
		if strings.Contains(value.Text, "${") {
			if value.Expression, err = c.Compile(value.Text); err != nil {
				return nil, sdk.Invalid(value.Name, "has an expression that is not valid") // the reason may quote a secret
			}
		}
		arguments = append(arguments, value)
	}
	slices.SortStableFunc(arguments, func(a, b sdk.Value) int { return cmp.Compare(numbers[a.Name], numbers[b.Name]) })
	return arguments, nil
}

// arguments also gives them as they may be shown.
func (p *streamer) arguments(ff sdk.FlowFile) (shown string, arguments []string, err error) {
	if p.listed {
		if shown, arguments, err = p.list.eval(ff); strings.TrimSpace(shown) == "" {
			arguments = nil
		}
		return shown, arguments, err
	}
	for _, value := range p.numbered {
		argument, err := value.Eval(ff)
		if err != nil {
			return "", nil, err
		}
		shown, arguments = shown+"********\t", append(arguments, argument)
	}
	return strings.TrimSpace(shown), arguments, nil
}

func (p *streamer) process(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	program, programErr := p.program.Eval(ff)
	directory, directoryErr := p.directory.Eval(ff)
	shown, arguments, err := p.arguments(ff)
	if err = cmp.Or(programErr, directoryErr, err); err != nil {
		return "", err
	}
	complaints, kept := &prefix{limit: maxErrorText}, &prefix{limit: p.attributeSize}
	output, sink := ff, io.WriteCloser(kept)
	if p.attribute == "" {
		output = s.Create(ff)
		sink = output.Writer()
	}
	status, err := p.run(ctx, launch{program: program, arguments: arguments, directory: directory, environment: p.environment, stderr: complaints}, ff, sink)
	if err != nil {
		return "", fmt.Errorf("cannot run %s: %w", program, err)
	}
	if status != 0 {
		p.host.Log().Error(fmt.Sprintf("%s ended with the status %d: %s", program, status, complaints), "uuid", ff.Get(sdk.UUID))
	}
	if p.attribute != "" {
		ff.Set(p.attribute, kept.String())
	}
	for _, each := range []sdk.FlowFile{ff, output} {
		each.Set("execution.command", program)
		each.Set("execution.status", strconv.Itoa(status))
		each.Set("execution.error", complaints.String())
		if p.list.value.IsSet || !p.listed {
			each.Set("execution.command.args", shown)
		}
		if p.mimeType != "" && p.attribute == "" {
			each.Set("mime.type", p.mimeType)
		}
	}
	switch {
	case p.attribute != "":
	case status == 0:
		s.Transfer(output, toOutput)
	default:
		output.Penalize()
		s.Transfer(output, toNonzero)
	}
	return toOriginal, nil
}

func (p *streamer) run(ctx context.Context, l launch, ff sdk.FlowFile, sink io.WriteCloser) (status int, err error) {
	content := &sharedContent{sink: sink}
	if !p.ignoresInput && ff.Size() > 0 {
		content.source, l.stdin = ff.Reader(), content
	}
	c, err := l.start(ctx, p.host)
	if err != nil {
		return 0, err
	}
	if _, err = io.Copy(content, c.output); err != nil {
		c.kill()
	}
	status, waitErr := c.wait(ctx)
	if err = cmp.Or(waitErr, err, content.fault); err != nil {
		return 0, err
	}
	return status, sink.Close()
}
