package codec

import (
	"context"
	"io"

	"github.com/runnelhq/runnel/sdk"
)

const (
	lineMode      = "Line Output Mode"
	multipleLines = "MULTIPLE_LINES"
	mimeLine      = 76
)

func encoderDescriptor(name, description string, more ...sdk.Property) sdk.Descriptor {
	return sdk.Descriptor{
		Type: standard + name, Bundle: bundle, Description: description, Tags: []string{"encode", "decode", "base64"},
		Properties: append([]sdk.Property{
			{Name: "Mode", Allowed: sdk.Choices("Encode", "Decode"), Default: "Encode", Required: true, Description: "Which way. Decoding passes over blanks and line ends."},
		}, more...),
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "The results."},
			{Name: sdk.Failure, Description: "FlowFiles that are not so encoded."},
		},
	}
}

// EncodeContent declares the processor of that name.
func EncodeContent() sdk.ProcessorType {
	lines := append(sdk.If("Mode", "Encode"), sdk.If("Encoding", "base64", "base32")...)
	return sdk.ProcessorType{New: newEncoder, Descriptor: encoderDescriptor("EncodeContent", "Turns content into Base64, Base32 or hexadecimal text, or back.",
		sdk.Property{Name: "Encoding", Allowed: sdk.Choices("base64", "base32", "hex"), Default: "base64", Required: true, Description: "The alphabet."},
		sdk.Property{Name: lineMode, Allowed: sdk.Choices("SINGLE_LINE", multipleLines), Default: "SINGLE_LINE", Required: true, When: lines,
			Description: "Whether the text is cut into lines. In 1.x flows Base64 is, as for Base64EncodeContent."},
		sdk.Property{Name: "Encoded Line Length", Kind: sdk.PositiveInteger, Default: "76", Required: true, Expressions: sdk.FlowFileScope, When: sdk.If(lineMode, multipleLines),
			Description: "The most characters in a line."},
	)}
}

// Base64EncodeContent declares the processor of that name, which NiFi 2 lacks.
func Base64EncodeContent() sdk.ProcessorType {
	build := func(c sdk.Config) (sdk.Processor, error) { return transcoder(c, base64Alphabet(), mimeLines), nil }
	return sdk.ProcessorType{New: build, Descriptor: encoderDescriptor("Base64EncodeContent", "Turns content into Base64, in lines of 76 characters that end with CRLF, or back.")}
}

// layout gives the length and ending of a FlowFile's lines. A length of 0 means one line.
type layout func(sdk.FlowFile) (length int64, ending string, err error)

func mimeLines(sdk.FlowFile) (int64, string, error) { return mimeLine, "\r\n", nil }

func newEncoder(c sdk.Config) (sdk.Processor, error) {
	name, lines := c.Get("Encoding").Text, layout(func(sdk.FlowFile) (int64, string, error) { return 0, "", nil })
	if length := c.Get("Encoded Line Length"); c.Get(lineMode).Text == multipleLines {
		lines = func(ff sdk.FlowFile) (int64, string, error) {
			n, err := length.EvalInt(ff)
			return n, "\n", err
		}
	} else if c.Dialect == sdk.NiFi1 && name == "base64" {
		lines = mimeLines
	}
	return transcoder(c, map[string]func() *alphabet{"base64": base64Alphabet, "base32": base32Alphabet, "hex": hexAlphabet}[name](), lines), nil
}

func transcoder(c sdk.Config, a *alphabet, lines layout) sdk.Processor {
	decodes := c.Get("Mode").Text == "Decode"
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		if decodes {
			return sdk.Success, sdk.Rewrite(ff, a.decodeStream)
		}
		length, ending, err := lines(ff)
		if err != nil {
			return "", err
		}
		return sdk.Success, sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error { return a.encodeStream(r, w, int(max(length, 0)), ending) })
	})
}
