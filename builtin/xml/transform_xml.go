package xml

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/lookup"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
	"github.com/runnelhq/runnel/sdk/xml/xslt"
)

// TransformXML declares TransformXml.
func TransformXML() sdk.ProcessorType {
	yesOrNo := sdk.Choices("true", "false")
	return sdk.ProcessorType{New: newTransformer, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.TransformXml", Bundle: "nifi-standard-nar",
		Description: "Replaces XML content with what an XSLT stylesheet makes of it.",
		Tags:        []string{"xml", "xslt", "transform"},
		Properties: []sdk.Property{
			{Name: "XSLT Document", EarlierNames: []string{"XSLT file name", "XSLT File Name"}, Expressions: sdk.FlowFileScope,
				Description: "The stylesheet's path, or the stylesheet itself. Set this or XSLT Lookup."},
			{Name: "XSLT Lookup", EarlierNames: []string{"xslt-controller"}, Service: lookup.StringAPI, Description: "The service that holds stylesheets."},
			{Name: "XSLT Lookup Key", EarlierNames: []string{"xslt-controller-key", "XSLT Lookup key"}, Expressions: sdk.FlowFileScope,
				Description: "The stylesheet's key in XSLT Lookup."},
			{Name: "Indent", EarlierNames: []string{"indent-output"}, Allowed: yesOrNo, Default: "true", Required: true,
				Description: "Whether the output is indented, whatever xsl:output says."},
			{Name: "Secure Processing", EarlierNames: []string{"secure-processing", "Secure processing"}, Allowed: yesOrNo, Default: "true", Required: true,
				Description: "Makes no difference: external entities and extensions are never used."},
			{Name: "Cache Size", EarlierNames: []string{"cache-size", "Cache size"}, Kind: sdk.NonNegativeInteger, Default: "10", Required: true,
				Description: "How many compiled stylesheets are kept. With 0, each FlowFile reads its own."},
			{Name: "Cache Duration", EarlierNames: []string{"cache-ttl-after-last-access", "Cache TTL after last access"}, Kind: sdk.Duration,
				Default: "60 secs", Required: true, Description: "How long a stylesheet is kept after its last use. 0 is for ever."},
		},
		Dynamic: &sdk.DynamicProperty{
			Name: "A parameter's name", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, Description: "The value of that xsl:param.",
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "Transformed FlowFiles."},
			{Name: sdk.Failure, Description: "FlowFiles that are not XML, or on which the stylesheet fails."},
		},
		Needs: []sdk.Grant{sdk.ReadFiles},
	}}
}

type transformer struct {
	sdk.Each
	// choice names the stylesheet: it is a key if there is a lookup.
	choice     sdk.Value
	lookup     lookup.Service
	parameters []sdk.Value
	indent     bool
	host       sdk.Host
	sheets     sheetCache
	contexts   pool[xpath.Context]
}

func newTransformer(c sdk.Config) (sdk.Processor, error) {
	t := &transformer{
		choice: c.Get("XSLT Document"), parameters: c.Dynamic, indent: c.Get("Indent").Bool(), host: c.Host,
		sheets: sheetCache{size: c.Get("Cache Size").Int(), idle: c.Get("Cache Duration").Duration()},
	}
	t.Each = t.transform
	switch service := c.Get("XSLT Lookup"); {
	case service.IsSet == t.choice.IsSet:
		return nil, sdk.Invalid(t.choice.Name, "set either this or XSLT Lookup")
	case service.IsSet:
		t.lookup, _ = service.Service.(lookup.Service)
		if t.choice = c.Get("XSLT Lookup Key"); !t.choice.IsSet {
			return nil, sdk.Invalid(t.choice.Name, "is needed with XSLT Lookup")
		}
	case t.choice.Expression == nil && isInline(t.choice.Text):
		if _, err := t.compileWith(t.choice.Text, refuseFiles); !errors.Is(err, errNeedsFiles) {
			return t, settingError(t.choice.Name, err)
		}
	}
	return t, nil
}

var errNeedsFiles = errors.New("files are read at the start")

func refuseFiles(string, string) (tree.Source, error) { return tree.Source{}, errNeedsFiles }

func isInline(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "\uFEFF \t\r\n"), "<")
}

// Start refuses a fixed stylesheet that does not compile, before any FlowFile fails on it.
func (t *transformer) Start(ctx context.Context) error {
	if t.lookup != nil || t.choice.Expression != nil {
		return nil
	}
	_, err := t.stylesheet(ctx, nil, t.choice.Text)
	return settingError(t.choice.Name, err)
}

func (t *transformer) compileWith(text string, load tree.Loader) (*xslt.Stylesheet, error) {
	return xslt.Compile(tree.Source{Text: []byte(strings.TrimSpace(text))}, load)
}

func (t *transformer) stylesheet(ctx context.Context, s sdk.Session, choice string) (*xslt.Stylesheet, error) {
	return t.sheets.get(choice, func() (*xslt.Stylesheet, error) {
		load := loader(t.host)
		if t.lookup != nil {
			text, found, err := t.lookup.Find(ctx, s, choice)
			if err != nil || !found {
				return nil, cmp.Or(err, fmt.Errorf("XSLT Lookup has no key %.200q", choice))
			}
			return t.compileWith(text, load)
		}
		if isInline(choice) && (t.choice.Expression == nil || isInline(t.choice.Text)) {
			return t.compileWith(choice, load)
		} else if isInline(choice) { // it came with the FlowFile, so it may read no file
			return t.compileWith(choice, func(reference, _ string) (tree.Source, error) {
				return tree.Source{}, fmt.Errorf("a stylesheet from an attribute cannot read %.200s", reference)
			})
		}
		source, err := load(strings.TrimSpace(choice), "")
		if err != nil {
			return nil, err
		}
		return xslt.Compile(source, load)
	})
}

func (t *transformer) transform(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	choice, err := t.choice.Eval(ff)
	if err != nil {
		return "", err
	}
	sheet, err := t.stylesheet(ctx, s, choice)
	if err != nil {
		return "", fmt.Errorf("the stylesheet: %w", err)
	}
	job := xslt.Job{Indent: t.indent, MaxOutput: maxOutput, Message: t.log, Parameters: make(map[string]string, len(t.parameters))}
	for _, p := range t.parameters {
		if job.Parameters[p.Name], err = p.Eval(ff); err != nil {
			return "", err
		}
	}
	c := t.contexts.get()
	defer t.contexts.put(c)
	if job.Document, err = begin(ctx, c, ff); err != nil {
		return "", err
	}
	w := ff.Writer()
	if err := sheet.Transform(c, job, w); err != nil {
		return "", err
	}
	return sdk.Success, w.Close()
}

func (t *transformer) log(message string) {
	t.host.Log().Info("xsl:message", "text", fmt.Sprintf("%.2000s", message))
}
