package codec

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/sdk"
)

var errNoMimeType = errors.New("it has no mime.type attribute to tell its format by")

// CompressContent declares the processor of that name.
func CompressContent() sdk.ProcessorType {
	return sdk.ProcessorType{New: newCompressor, Descriptor: sdk.Descriptor{
		Type: standard + "CompressContent", Bundle: bundle,
		Description: "Compresses or decompresses content, as a stream.",
		Tags:        []string{"compress", "decompress", "gzip", "zstd"},
		Properties: []sdk.Property{
			{Name: "Mode", Allowed: sdk.Choices("compress", "decompress"), Default: "compress", Required: true, Description: "Which way."},
			{Name: "Compression Format", Allowed: sdk.Choices(append([]string{byMimeType}, compression.Names()...)...), Default: byMimeType, Required: true,
				Description: "The format. A FlowFile whose mime.type names none passes unchanged."},
			{Name: "Compression Level", Allowed: sdk.Choices("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"), Default: "1", Required: true, When: sdk.If("Mode", "compress"),
				Description: "From the fastest to the smallest, for gzip, deflate, xz-lzma2, zstd and brotli."},
			{Name: "Update Filename", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether the format's extension is added or removed."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "The results."},
			{Name: sdk.Failure, Description: "FlowFiles that are not of the format, are cut short, or grow beyond the limit."},
		},
		Writes: []sdk.Attribute{{Name: mimeType, Description: "The format's. Decompressing removes it."}},
	}}
}

func newCompressor(c sdk.Config) (sdk.Processor, error) {
	fixed, packs := compression.Named(c.Get("Compression Format").Text), c.Get("Mode").Text == "compress"
	level, renames := c.Get("Compression Level").Int(), c.Get("Update Filename").Bool()
	return sdk.Each(func(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		format := fixed
		if format == nil {
			given, found := ff.Lookup(mimeType)
			if !found {
				return "", errNoMimeType
			} else if format = compression.Accepting(given); format == nil {
				return sdk.Success, nil
			}
		}
		if packs {
			return sdk.Success, compress(ctx, ff, format, level, renames)
		}
		return sdk.Success, decompress(ctx, ff, format, renames)
	}), nil
}

func compress(ctx context.Context, ff sdk.FlowFile, format *compression.Format, level int, renames bool) error {
	if ff.Set(mimeType, format.MediaType); renames {
		ff.Set(sdk.Filename, ff.Get(sdk.Filename)+format.Extension)
	}
	return sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error {
		packer, err := format.NewWriter(w, level, ff.Size())
		if err == nil {
			_, err = io.Copy(compression.AllowanceFor(ctx, ff.Size()).Limit(packer), r)
		}
		if err != nil {
			return err
		}
		return packer.Close()
	})
}

func decompress(ctx context.Context, ff sdk.FlowFile, format *compression.Format, renames bool) error {
	if ff.Delete(mimeType); renames {
		name := ff.Get(sdk.Filename)
		if stem := len(name) - len(format.Extension); stem >= 0 && strings.EqualFold(name[stem:], format.Extension) {
			ff.Set(sdk.Filename, name[:stem])
		}
	}
	return sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error {
		return format.Decompress(compression.AllowanceFor(ctx, ff.Size()).Limit(w), r)
	})
}
