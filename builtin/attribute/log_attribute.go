package attribute

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/runnelhq/runnel/builtin/internal/loglevel"
	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// LogAttribute declares the processor of that name.
func LogAttribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newLogger, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.LogAttribute",
		Bundle:      "nifi-standard-nar",
		Description: "Writes each FlowFile's attributes, and its content if asked, to the log.",
		Tags:        []string{"attributes", "logging"},
		Properties: []sdk.Property{
			{Name: "Log Level", Allowed: sdk.Choices("trace", "debug", "info", "warn", "error"), Default: "info", Required: true,
				Description: "The level of the messages."},
			{Name: "Log Payload", Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether content under 1 MB is logged too."},
			{Name: "Attributes to Log",
				Description: "Names, with commas between. If set, no others are logged."},
			{Name: "Attributes to Log Regular Expression", EarlierNames: []string{"attributes-to-log-regex"}, Kind: sdk.Regex, Default: ".*",
				Description: "Only attributes whose names match are logged."},
			{Name: "Attributes to Ignore",
				Description: "Names to leave out, with commas between."},
			{Name: "Attributes to Ignore Regular Expression", EarlierNames: []string{"attributes-to-ignore-regex"}, Kind: sdk.Regex,
				Description: "Attributes whose names match are left out."},
			{Name: "Log FlowFile Properties", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether the size, entry date and lineage start are logged."},
			{Name: "Output Format", Allowed: sdk.Choices("Line per Attribute", "Single Line"), Default: "Line per Attribute", Required: true,
				Description: "How the attributes are laid out."},
			{Name: "Log Prefix", EarlierNames: []string{"Log prefix"}, Expressions: sdk.FlowFileScope,
				Description: "A title for the dashed lines around the attributes."},
			{Name: "Character Set", EarlierNames: []string{"character-set"}, Kind: sdk.Charset, Default: "UTF-8", Required: true,
				Expressions: sdk.FlowFileScope, Description: "How the content is encoded."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "Every FlowFile, unchanged."}},
	}}
}

const maxLoggedPayload = 1<<20 - 1

type logger struct {
	host                       sdk.Host
	level                      slog.Level
	noun                       string
	only, except               []string
	onlyPattern, exceptPattern *javaregex.Regexp
	prefix, charset            sdk.Value
	payload, facts, singleLine bool
}

func newLogger(c sdk.Config) (sdk.Processor, error) {
	level, _ := loglevel.Named(c.Get("Log Level").Text)
	only, onlyErr := pattern.Optional(c.Get("Attributes to Log Regular Expression"))
	except, exceptErr := pattern.Optional(c.Get("Attributes to Ignore Regular Expression"))
	l := &logger{
		host: c.Host, level: level, noun: "FlowFile", onlyPattern: only, exceptPattern: except,
		only: splitNames(c.Get("Attributes to Log").Text), except: splitNames(c.Get("Attributes to Ignore").Text),
		prefix: c.Get("Log Prefix"), charset: c.Get("Character Set"), payload: c.Get("Log Payload").Bool(),
		facts: c.Get("Log FlowFile Properties").Bool(), singleLine: c.Get("Output Format").Text == "Single Line",
	}
	if c.Dialect == sdk.NiFi1 {
		l.noun = "flow file"
	}
	return sdk.Each(l.log), errors.Join(onlyErr, exceptErr)
}

func splitNames(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (l *logger) log(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	if !l.host.Log().Enabled(ctx, l.level) {
		return sdk.Success, nil
	}
	attributes, attributesErr := l.chosen(ff)
	prefix, prefixErr := l.prefix.Eval(ff)
	payload, payloadErr := l.content(ff)
	if err := errors.Join(attributesErr, prefixErr, payloadErr); err != nil {
		return "", err
	}
	var facts []entry
	if info := ff.Info(); l.facts {
		facts = []entry{
			{"entryDate", javaDate(info.Entered)}, {"lineageStartDate", javaDate(info.LineageStart)},
			{"fileSize", strconv.FormatInt(info.Size, 10)},
		}
	}
	var body string
	if l.singleLine {
		body = onOneLine(append(attributes, facts...))
	} else {
		body = linePerEntry(dashedLine(prefix), facts, attributes)
	}
	l.host.Log().Log(ctx, l.level, strings.TrimSpace(fmt.Sprintf("logging for %s [uuid=%s,name=%s,size=%d]\n%s\n%s",
		l.noun, ff.Get(sdk.UUID), ff.Get(sdk.Filename), ff.Size(), body, payload)))
	return sdk.Success, nil
}

type entry struct{ name, value string }

func (l *logger) chosen(ff sdk.FlowFile) (entries []entry, _ error) {
	for name, value := range ff.Attributes() {
		if l.only != nil && !slices.Contains(l.only, name) || slices.Contains(l.except, name) {
			continue
		}
		wanted, err := l.onlyPattern.Matches(name)
		ignored := false
		if wanted && l.exceptPattern != nil {
			ignored, err = l.exceptPattern.Matches(name)
		}
		if err != nil {
			return nil, err
		}
		if wanted && !ignored {
			entries = append(entries, entry{name, value})
		}
	}
	return entries, nil
}

func (l *logger) content(ff sdk.FlowFile) ([]byte, error) {
	if !l.payload {
		return nil, nil
	}
	if ff.Size() > maxLoggedPayload {
		return []byte("The content is left out, as it is 1 MB or more."), nil
	}
	name, err := l.charset.Eval(ff)
	if err != nil {
		return nil, err
	}
	encoding, err := charset.Lookup(name)
	if err != nil {
		return nil, err
	}
	content, err := ff.Bytes(maxLoggedPayload)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Bytes(content)
}

func javaDate(unixMilli int64) string {
	return time.UnixMilli(unixMilli).Format("Mon Jan 02 15:04:05 MST 2006")
}

func onOneLine(entries []entry) string {
	byName := map[string]string{}
	for _, e := range entries {
		byName[e.name] = e.value
	}
	pairs := slices.Sorted(maps.Keys(byName))
	for i, name := range pairs {
		pairs[i] = name + "=" + byName[name]
	}
	return "FlowFile Properties: {" + strings.Join(pairs, ", ") + "}"
}

func linePerEntry(rule string, facts, attributes []entry) string {
	var out strings.Builder
	section := func(title string, entries []entry) {
		out.WriteString(title)
		for _, e := range entries {
			fmt.Fprintf(&out, "\nKey: '%s'\n\tValue: '%s'", e.name, e.value)
		}
	}
	if facts != nil {
		section("\nFlowFile Properties", facts)
	}
	section("\nFlowFile Attribute Map Content", attributes)
	return rule + out.String() + "\n" + rule
}

func dashedLine(title string) string {
	const width, maxTitle = 50, 40
	letters := []rune(title)
	if strings.TrimSpace(title) == "" {
		letters = nil
	} else if len(letters) > maxTitle {
		letters = append(letters[:maxTitle-3], '.', '.', '.')
	}
	dashes := max(0, width-len(utf16.Encode(letters)))
	return strings.Repeat("-", dashes/2) + string(letters) + strings.Repeat("-", dashes-dashes/2)
}
