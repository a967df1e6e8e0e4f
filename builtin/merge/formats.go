package merge

import (
	"context"
	"fmt"
	"io"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/builtin/internal/packaging"
	"github.com/runnelhq/runnel/sdk"
)

const (
	formatProperty = "Merge Format"
	concatenation  = "Binary Concatenation"
	packageV1      = "FlowFile Tar, v1"
	packageV2      = "FlowFile Stream, v2"
	packageV3      = "FlowFile Stream, v3"

	delimiterStrategy = "Delimiter Strategy"
	maxDelimiterFile  = 64 << 20
)

func formatProperties() []sdk.Property {
	delimiter := func(name, where string) sdk.Property {
		return sdk.Property{Name: name, EarlierNames: []string{name + " File"}, Expressions: sdk.FlowFileScope, When: sdk.If(delimiterStrategy, "Filename", "Text"),
			Description: "What comes " + where + ". Expressions see the first FlowFile."}
	}
	return []sdk.Property{
		{Name: formatProperty, Default: concatenation, Required: true, Description: "The result's format.",
			Allowed: sdk.Choices(concatenation, "TAR", "ZIP", packageV3, packageV2, packageV1, "Avro")},
		{Name: delimiterStrategy, Default: "Do Not Use Delimiters", Required: true, When: sdk.If(formatProperty, concatenation),
			Allowed: sdk.Choices("Do Not Use Delimiters", "Filename", "Text"), Description: "Whether the next three are texts, or the names of files of up to 64 MB."},
		delimiter("Header", "first"), delimiter("Footer", "last"), delimiter("Demarcator", "between FlowFiles"),
		{Name: "Compression Level", Allowed: sdk.Choices("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"), Default: "1", Required: true,
			When: sdk.If(formatProperty, "ZIP"), Description: "From none to the most."},
		{Name: "Keep Path", Kind: sdk.Boolean, Default: "false", Required: true, When: sdk.If(formatProperty, "TAR", "ZIP"),
			Description: "Whether an entry's name starts with the path attribute."},
		{Name: "Tar Modified Time", Default: "${file.lastModifiedTime}", Expressions: sdk.FlowFileScope, When: sdk.If(formatProperty, "TAR"),
			Description: "An entry's time, in ISO 8601. Its mode is the attribute tar.permissions, such as 640."},
		{Name: "Metadata Strategy", EarlierNames: []string{"mergecontent-metadata-strategy"}, Default: sameMetadata, Required: true, When: sdk.If(formatProperty, "Avro"),
			Description: "What becomes of the files' own metadata.", Allowed: []sdk.Choice{
				{Value: firstMetadata, Description: "The result has the first file's."},
				{Value: commonMetadata, Description: "The same, and a file with another value for one of its keys fails."},
				{Value: sameMetadata, Description: "The same, and a file with a further key fails too."},
				{Value: noMetadata, Description: "The result has none."},
			}},
	}
}

// leftOut is a FlowFile that does not go with the others.
type leftOut struct {
	file  sdk.FlowFile
	cause error
}

type writer func(ctx context.Context, w io.Writer, files []sdk.FlowFile) ([]leftOut, error)

type format struct {
	write               writer
	mimeType, extension string
	// named is unset where NiFi leaves the result's filename as it is made.
	named bool
}

func newFormat(c sdk.Config) format {
	switch c.Get(formatProperty).Text {
	case "TAR":
		return format{tarWriter(c), "application/tar", ".tar", true}
	case "ZIP":
		return format{zipWriter(c), "application/zip", ".zip", true}
	case packageV1:
		return packageFormat(packaging.V1)
	case packageV2:
		return packageFormat(packaging.V2)
	case packageV3:
		return packageFormat(packaging.V3)
	case "Avro":
		return format{write: avroWriter(c.Get("Metadata Strategy").Text), mimeType: "application/avro-binary"}
	}
	return format{write: concatenator(c), named: true}
}

func concatenator(c sdk.Config) writer {
	fromFiles := c.Get(delimiterStrategy).Text == "Filename"
	delimiter := func(v sdk.Value, first sdk.FlowFile) ([]byte, error) {
		text, err := v.Eval(first)
		if err != nil || !fromFiles || !v.IsSet {
			return []byte(text), err
		}
		content, err := namedfile.Read(c.Host, text, maxDelimiterFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read the %s from %s: %w", v.Name, text, err)
		}
		return content, nil
	}
	settings := [...]sdk.Value{c.Get("Header"), c.Get("Demarcator"), c.Get("Footer")}
	return func(ctx context.Context, w io.Writer, files []sdk.FlowFile) (_ []leftOut, err error) {
		var texts [len(settings)][]byte
		for i, v := range settings {
			if texts[i], err = delimiter(v, files[0]); err != nil {
				return nil, err
			}
		}
		for i, ff := range files {
			if err := exportBetween(ctx, w, texts[min(i, 1)], ff, nil); err != nil {
				return nil, err
			}
		}
		_, err = w.Write(texts[2])
		return nil, err
	}
}

func packageFormat(version packaging.Version) format {
	write := func(ctx context.Context, w io.Writer, files []sdk.FlowFile) (left []leftOut, _ error) {
		for i, ff := range files {
			if version == packaging.V1 && i > 0 {
				// Its readers stop at the end of the first.
				left = append(left, leftOut{ff, fmt.Errorf("the format %q holds one FlowFile only", packageV1)})
				continue
			}
			before, after := packaging.Frame(version, ff.Attributes(), ff.Size())
			if err := exportBetween(ctx, w, before, ff, after); err != nil {
				return nil, err
			}
		}
		return left, nil
	}
	return format{write, fmt.Sprint("application/flowfile-v", int(version)), ".pkg", true}
}

func exportBetween(ctx context.Context, w io.Writer, before []byte, ff sdk.FlowFile, after []byte) error {
	if _, err := w.Write(before); err != nil {
		return err
	}
	if err := export(ctx, w, ff); err != nil {
		return err
	}
	_, err := w.Write(after)
	return err
}
