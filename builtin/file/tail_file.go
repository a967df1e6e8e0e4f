package file

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

const (
	tailMode    = "Tailing Mode"
	filesToTail = "Files to Tail"
	lineStart   = "Line Start Pattern"

	beginningOfTime = "Beginning of Time"
	beginningOfFile = "Beginning of File"
	currentTime     = "Current Time"
)

// TailFile declares the processor of that name.
func TailFile() sdk.ProcessorType {
	const scope = sdk.EnvironmentScope
	return sdk.ProcessorType{New: newTailer, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.TailFile",
		Bundle:      "nifi-standard-nar",
		Description: "Takes the whole lines that are added to files, and follows them through rotation, truncation and restarts.",
		Tags:        []string{"files", "local", "tail", "log"},
		Input:       sdk.InputForbidden,
		Serial:      true,
		Schedule:    "30 sec",
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: tailMode, EarlierNames: []string{"tail-mode"}, Default: "Single file", Required: true, Allowed: sdk.Choices("Single file", "Multiple files"),
				Description: "Whether Files to Tail is a path or a regular expression."},
			{Name: filesToTail, EarlierNames: []string{"File to Tail"}, Required: true, Expressions: scope, Lazy: true,
				Description: "The file's path, or what files' paths within the Base Directory must match."},
			{Name: "Rolling Filename Pattern",
				Description: "The names that a file is rotated to in its directory, with * and ?. ${filename} is its name without the extension."},
			{Name: "Post-Rollover Tail Period", Kind: sdk.Duration, Default: "0 sec",
				Description: "How long a rotated file must be left alone before its last, unfinished line and the new file are read."},
			{Name: "Base Directory", EarlierNames: []string{"tail-base-directory"}, Expressions: scope, Lazy: true, Description: "Where multiple files are looked for."},
			{Name: "Initial Start Position", Default: beginningOfFile, Required: true, Description: "What is taken of the data that is there at first.",
				Allowed: []sdk.Choice{
					{Value: beginningOfTime, Description: "All, with the rotated files."},
					{Value: beginningOfFile, Description: "The file itself."},
					{Value: currentTime, Description: "None."},
				}},
			{Name: "State Location", EarlierNames: []string{"File Location"}, Default: "Local", Required: true, Allowed: sdk.Choices("Local", "Remote"),
				Description: "Remote shares the state within a cluster."},
			{Name: "Recursive Lookup", EarlierNames: []string{"tailfile-recursive-lookup"}, Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether subdirectories are searched too."},
			{Name: "Lookup Frequency", EarlierNames: []string{"tailfile-lookup-frequency"}, Kind: sdk.Duration, Default: "10 minutes",
				Description: "The least time between searches for multiple files."},
			{Name: "Maximum Age", EarlierNames: []string{"tailfile-maximum-age"}, Kind: sdk.Duration, Default: "24 hours",
				Description: "Of multiple files, those that last changed longer ago are left until they change."},
			{Name: "Reread on NUL Encountered", EarlierNames: []string{"reread-on-nul"}, Kind: sdk.Boolean, Default: "false",
				Description: "Whether it waits at a NUL byte, as a network file system may show those in place of data."},
			{Name: lineStart, Kind: sdk.Regex, When: sdk.If(tailMode, "Single file"),
				Description: "How a message's first line starts. The last message is held back until another begins."},
			{Name: "Preallocated Buffer Size", EarlierNames: []string{"pre-allocated-buffer-size"}, Default: "65536 B", Ignored: true,
				Description: "Tunes NiFi's use of the Java heap."},
			{Name: "Max Buffer Size", Kind: sdk.DataSize, Default: "64 KB", Required: true, When: sdk.If(lineStart),
				Description: "A longer message is not held back."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "The new lines of each file."}},
		Writes: []sdk.Attribute{
			{Name: sdk.Filename, Description: "The file's name with the range of bytes, as in app.0-120.log, or a rotated file's name."},
			{Name: "mime.type", Description: "text/plain"},
			{Name: "tailfile.original.path", Description: "The path of the tailed file."},
		},
	}}
}

type tailer struct {
	host                     sdk.Host
	scope                    sdk.StateScope
	settings, start          string
	files, base              sdk.Value
	multiple, recurse        bool
	frequency, maxAge, grace time.Duration
	rolling                  glob
	lines                    lineFinder

	paths    []string
	lookedUp time.Time
	// held keeps files open, so that their ends can be read when they are deleted.
	held     map[string]*os.File
	warnings warnings
}

func newTailer(c sdk.Config) (sdk.Processor, error) {
	start, startErr := pattern.Optional(c.Get(lineStart))
	rolling, rollingErr := newGlob(c.Get("Rolling Filename Pattern"))
	t := &tailer{
		host: c.Host, scope: transfer.ScopeOf(c.Get("State Location")), start: c.Get("Initial Start Position").Text,
		settings: transfer.Fingerprint(c, tailMode, filesToTail, "Base Directory"), files: c.Get(filesToTail), base: c.Get("Base Directory"),
		multiple: c.Get(tailMode).Text != "Single file", recurse: c.Get("Recursive Lookup").Bool(), rolling: rolling,
		frequency: c.Get("Lookup Frequency").Duration(), maxAge: c.Get("Maximum Age").Duration(), grace: c.Get("Post-Rollover Tail Period").Duration(),
		lines: lineFinder{start: start, maxHeld: c.Get("Max Buffer Size").Size(), stopsAtNUL: c.Get("Reread on NUL Encountered").Bool()},
		held:  map[string]*os.File{},
	}
	problems := []error{startErr, rollingErr}
	if t.multiple && !t.base.IsSet {
		problems = append(problems, sdk.Invalid(t.base.Name, "is required for multiple files"))
	}
	if t.multiple && t.files.Expression == nil {
		_, err := pattern.Optional(t.files)
		problems = append(problems, err)
	}
	return t, errors.Join(problems...)
}

func (t *tailer) Start(context.Context) error {
	t.warnings.log = t.host.Log()
	return nil
}

func (t *tailer) Stop(context.Context) error {
	for path := range t.held {
		t.hold(path, nil)
	}
	return nil
}

func (t *tailer) hold(path string, file *os.File) {
	if earlier := t.held[path]; earlier != nil {
		earlier.Close()
	}
	if delete(t.held, path); file != nil {
		t.held[path] = file
	}
}

func (t *tailer) Trigger(ctx context.Context, s sdk.Session) error {
	state := s.State(t.scope)
	// Other files than before start afresh, but one that is still among them keeps its place.
	earlier, _ := state.Get("settings")
	first := earlier != t.settings
	state.Set("settings", t.settings)
	t.warnings.newListing()
	var left []string
	if first || t.lookedUp.IsZero() || !t.multiple || time.Since(t.lookedUp) >= t.frequency {
		if err := t.lookUp(ctx, state, first && t.start == currentTime); err != nil {
			return err
		}
		left = t.noLongerTailed(state)
	}
	// Known paths go first, so that they can claim the files that they were rotated to.
	var known, unknown []string
	for _, path := range t.paths {
		if _, ok := state.Get(currentPrefix + path); ok {
			known = append(known, path)
		} else {
			unknown = append(unknown, path)
		}
	}
	fruitful, claims, snapshots := false, &claims{state: state}, map[string]*snapshot{}
	for i, path := range slices.Concat(left, known, unknown) {
		f, isLeft := &follower{tailer: t, ctx: ctx, session: s, state: state, claims: claims, snapshots: snapshots, path: path}, i < len(left)
		if !isLeft || !first {
			if err := f.follow(first); errors.Is(err, errMoved) {
				f.fruitful = true // so that the next trigger does not wait
			} else if ctx.Err() == nil {
				t.warnings.once("cannot tail a file", path, err)
			}
		}
		fruitful = fruitful || f.fruitful
		if vanished := f.fault == nil && f.current == nil && len(f.rolled) == 0; isLeft && (first || !t.multiple || vanished) {
			f.forget()
		} else if isLeft {
			t.paths = append(t.paths, path)
		}
	}
	if !fruitful {
		s.Yield()
	}
	return ctx.Err()
}
