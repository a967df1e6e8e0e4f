package codec

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/runnelhq/runnel/builtin/codec/internal/mediatype"
	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/sdk"
)

const (
	configStrategy = "Config Strategy"
	customConfig   = "Custom MIME Configuration"
	maxRulesFile   = 16 << 20
)

// IdentifyMimeType declares the processor of that name.
func IdentifyMimeType() sdk.ProcessorType {
	return sdk.ProcessorType{New: newIdentifier, Descriptor: sdk.Descriptor{
		Type: standard + "IdentifyMimeType", Bundle: bundle,
		Description: "Tells a FlowFile's media type from its first bytes and its filename.",
		Tags:        []string{"mime", "identify", "type"},
		Properties: []sdk.Property{
			{Name: "Use Filename In Detection", EarlierNames: []string{"use-filename-in-detection"}, Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether the filename may narrow down what the bytes say, as .csv does for text."},
			{Name: configStrategy, EarlierNames: []string{"config-strategy"}, Default: "Preset", Required: true, Description: "Which types are known.", Allowed: []sdk.Choice{
				{Value: "Preset", Description: "The built-in ones."}, {Value: "Replace", Description: "Your own."}, {Value: "Merge", Description: "Your own, and then the built-in ones."},
			}},
			{Name: customConfig, When: sdk.If(configStrategy, "Replace", "Merge"), Description: "Your types in Apache Tika's XML, or the path of a file with that."},
			{Name: "config-file", Expressions: sdk.EnvironmentScope, Description: "That path, in earlier flows. Unless they merge, it replaces the built-in types."},
			{Name: "config-body", Kind: sdk.AnyText, Description: "That XML, in earlier flows."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "Every FlowFile."}},
		Writes: []sdk.Attribute{
			{Name: mimeType, Description: "The type, or " + octetStream + "."},
			{Name: "mime.extension", Description: "Its usual extension, with the dot."},
			{Name: "mime.charset", Description: "For text, its likely character set."},
		},
	}}
}

type identifier struct {
	host     sdk.Host
	detector mediatype.Detector
	// path is that of the rules, if they are in a file.
	path            string
	usesName, nifi1 bool
}

func newIdentifier(c sdk.Config) (sdk.Processor, error) {
	id, strategy := &identifier{host: c.Host, nifi1: c.Dialect == sdk.NiFi1, usesName: c.Get("Use Filename In Detection").Bool()}, c.Get(configStrategy).Text
	var given []sdk.Value
	for _, name := range []string{customConfig, "config-file", "config-body"} {
		if strings.TrimSpace(c.Get(name).Text) != "" {
			given = append(given, c.Get(name))
		}
	}
	switch {
	case len(given) == 0 && strategy == "Preset":
		return id, nil
	case len(given) != 1:
		return nil, sdk.Invalid(customConfig, "is needed once, as a text or as a file")
	}
	id.detector.WithoutPresets = strategy != "Merge"
	switch text := strings.TrimSpace(strings.TrimPrefix(given[0].Text, "\ufeff")); {
	case strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://"):
		return nil, sdk.Unsupported(given[0].Name, "is not fetched; give the text, or a file")
	case !strings.HasPrefix(text, "<") && given[0].Name != "config-body":
		id.path = strings.TrimPrefix(text, "file:")
	default:
		if err := id.detector.Learn([]byte(text)); err != nil {
			return nil, sdk.Invalid(given[0].Name, "%v", err)
		}
	}
	return id, nil
}

func (id *identifier) Start(context.Context) error {
	if id.path == "" {
		return nil
	}
	rules, err := namedfile.Read(id.host, id.path, maxRulesFile)
	if err == nil {
		err = id.detector.Learn(rules)
	}
	if err != nil {
		return fmt.Errorf("cannot use the types in %s: %w", id.path, err)
	}
	return nil
}

var heads = sync.Pool{New: func() any { return new([mediatype.HeadSize]byte) }}

func (id *identifier) Trigger(ctx context.Context, s sdk.Session) error {
	buffer := heads.Get().(*[mediatype.HeadSize]byte)
	defer heads.Put(buffer)
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		n, err := io.ReadFull(ff.Reader(), buffer[:min(ff.Size(), id.detector.Reach())])
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		name := ""
		if id.usesName {
			name = ff.Get(sdk.Filename)
		}
		found, err := id.detector.Detect(buffer[:n], name)
		if id.nifi1 && found.Name == "text/javascript" {
			found.Name = "application/javascript"
		}
		ff.Set(mimeType, found.Name)
		if ff.Set("mime.extension", found.Extension); strings.HasPrefix(found.Name, "text/") {
			ff.Set("mime.charset", likelyCharset(buffer[:n]))
		}
		return sdk.Success, err
	}).Trigger(ctx, s)
}

// likelyCharset names plain ASCII as Tika does.
func likelyCharset(head []byte) string {
	for mark, name := range map[string]string{"\xff\xfe": "UTF-16LE", "\xfe\xff": "UTF-16BE"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return name
		}
	}
	whole := head
	for i := 1; i < utf8.UTFMax && i < len(head); i++ {
		if utf8.RuneStart(head[len(head)-i]) && !utf8.FullRune(head[len(head)-i:]) {
			whole = head[:len(head)-i] // the head ends within a character
		}
	}
	switch {
	case len(head) == 0, utf8.RuneCount(whole) < len(whole) && utf8.Valid(whole):
		return "UTF-8"
	case bytes.IndexByte(head, '\r') >= 0:
		return "windows-1252"
	}
	return "ISO-8859-1"
}
