// Package text holds the processors that search and change content as text.
package text

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	prepend             = "Prepend"
	appendTo            = "Append"
	surround            = "Surround"
	regexReplace        = "Regex Replace"
	literalReplace      = "Literal Replace"
	alwaysReplace       = "Always Replace"
	substituteVariables = "Substitute Variables"

	entireText    = "Entire text"
	defaultSearch = "(?s)(^.*$)"
)

// ReplaceText declares the processor of that name.
func ReplaceText() sdk.ProcessorType {
	const strategy = "Replacement Strategy"
	return sdk.ProcessorType{New: newReplacer, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ReplaceText",
		Bundle:      "nifi-standard-nar",
		Description: "Replaces or adds to the text of the content, as a whole or line by line.",
		Tags:        []string{"text", "replace", "regex"},
		Properties: []sdk.Property{
			{Name: strategy, Default: regexReplace, Required: true, Description: "What is done to the text, or to each line.",
				Allowed: []sdk.Choice{
					{Value: prepend, Description: "Puts the Replacement Value before it."},
					{Value: appendTo, Description: "Puts the Replacement Value after it, ahead of a line's ending."},
					{Value: surround, Description: "Puts text both before and after it."},
					{Value: regexReplace, Description: "Replaces each match of a regular expression. Exactly .* acts as Always Replace."},
					{Value: literalReplace, Description: "Replaces each occurrence of the Search Value."},
					{Value: alwaysReplace, Description: "Replaces all of it, except a line's ending."},
					{Value: substituteVariables, Description: "Replaces each ${name} in it with that attribute."},
				}},
			{Name: "Search Value", EarlierNames: []string{"Regular Expression"}, Kind: sdk.AnyText, Default: defaultSearch, Required: true,
				Expressions: sdk.FlowFileScope, When: sdk.If(strategy, regexReplace, literalReplace),
				Description: "What to look for. Within a regular expression, what an expression gives is matched literally."},
			{Name: "Replacement Value", Kind: sdk.AnyText, Default: "$1", Required: true,
				Expressions: sdk.FlowFileScope, When: sdk.If(strategy, regexReplace, literalReplace, alwaysReplace, prepend, appendTo),
				Description: "The new text. With Regex Replace, $1 is the first group, which an expression reads as ${'$1'}."},
			{Name: "Text to Prepend", Kind: sdk.AnyText, Required: true, Expressions: sdk.FlowFileScope, When: sdk.If(strategy, surround),
				Description: "What Surround puts before."},
			{Name: "Text to Append", Kind: sdk.AnyText, Required: true, Expressions: sdk.FlowFileScope, When: sdk.If(strategy, surround),
				Description: "What Surround puts after."},
			{Name: "Character Set", Kind: sdk.Charset, Default: "UTF-8", Required: true,
				Description: "How the content is encoded."},
			{Name: "Maximum Buffer Size", Kind: sdk.DataSize, Default: "1 MB", Required: true,
				Description: "The longest line, or the largest content that is searched as a whole. Anything longer fails."},
			{Name: "Evaluation Mode", Allowed: sdk.Choices("Line-by-Line", entireText), Default: "Line-by-Line", Required: true,
				Description: "Whether each line is treated on its own."},
			{Name: "Line-by-Line Evaluation Mode", Allowed: sdk.Choices(allLines, firstLine, lastLine, exceptFirstLine, exceptLastLine),
				Default: allLines, Description: "Which lines are changed."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles with the text replaced, and those with nothing to replace."},
			{Name: sdk.Failure, Description: "FlowFiles that could not be changed, as they came."},
		},
	}}
}

// An edit adds to dst the new form of text, which is UTF-8.
type edit func(dst, text []byte) ([]byte, error)

// An editor gives the edit for a FlowFile.
type editor func(sdk.FlowFile) (edit, error)

// prepared builds the edit only once if none of the values holds an expression.
func prepared(build editor, values ...sdk.Value) (editor, error) {
	for _, value := range values {
		if value.Expression != nil {
			return build, nil
		}
	}
	constant, err := build(nil)
	return func(sdk.FlowFile) (edit, error) { return constant, nil }, err
}

type replacer struct {
	editor editor
	// encoding is nil for UTF-8, which needs no converting.
	encoding encoding.Encoding
	maxSize  int64
	// lines is nil when the text is edited as a whole.
	lines *lineEditor
	// search is nil except with Regex Replace.
	search  *pattern.Property
	buffers sync.Pool
}

func newReplacer(c sdk.Config) (_ sdk.Processor, err error) {
	r := &replacer{maxSize: c.Get("Maximum Buffer Size").Size()}
	r.buffers.New = func() any { return new([]byte) }
	if r.encoding, err = charset.Lookup(c.Get("Character Set").Text); err != nil {
		return nil, err
	} else if charset.IsUTF8(r.encoding) {
		r.encoding = nil
	}
	whole := c.Get("Evaluation Mode").Text == entireText
	if !whole {
		r.lines = newLineEditor(c.Get("Line-by-Line Evaluation Mode").Text, r.maxSize)
	}

	strategy, search, value := c.Get("Replacement Strategy").Text, c.Get("Search Value"), c.Get("Replacement Value")
	if strategy == regexReplace && (search.Text == ".*" || whole && search.Text == defaultSearch && value.Text == "") {
		strategy = alwaysReplace
	}
	switch strategy {
	case regexReplace:
		if r.search, err = pattern.New(search, javaregex.Quote); err != nil {
			return nil, err
		}
		r.editor, err = regexEditor(r.search, search, value)
	case literalReplace:
		r.editor, err = literalEditor(search, value)
	case substituteVariables:
		r.editor = variableEditor
	default:
		f := frameOf(strategy, c)
		if whole {
			return f.aroundContent(r.encoding), nil
		}
		r.editor, err = prepared(f.aroundLine, f.before, f.after)
	}
	return sdk.Each(r.replace), err
}

func (r *replacer) replace(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	change, err := r.editor(ff)
	if err != nil {
		return "", err
	}
	if r.lines != nil && (ff.Size() > chunkSize || r.encoding != nil) {
		return sdk.Success, r.stream(ctx, ff, change)
	}
	return sdk.Success, r.editInMemory(ctx, ff, change)
}

func (r *replacer) stream(ctx context.Context, ff sdk.FlowFile, change edit) error {
	return sdk.Rewrite(ff, func(in io.Reader, out io.Writer) error {
		if r.encoding == nil || ff.Size() == 0 {
			return r.lines.stream(ctx, in, out, ff.Size(), change)
		}
		encoded := transform.NewWriter(out, r.encoding.NewEncoder())
		return errors.Join(r.lines.stream(ctx, r.encoding.NewDecoder().Reader(in), encoded, ff.Size(), change), encoded.Close())
	})
}

func (r *replacer) editInMemory(ctx context.Context, ff sdk.FlowFile, change edit) error {
	if r.lines == nil && ff.Size() > r.maxSize {
		return fmt.Errorf("the content is %d bytes, over the Maximum Buffer Size of %d", ff.Size(), r.maxSize)
	}
	text, err := ff.Bytes(ff.Size())
	if err == nil && r.encoding != nil {
		text, err = r.encoding.NewDecoder().Bytes(text)
	}
	if err != nil {
		return err
	}

	buffer := r.buffers.Get().(*[]byte)
	defer r.buffers.Put(buffer)
	var rest []byte
	if r.lines == nil {
		*buffer, err = change((*buffer)[:0], text)
	} else {
		*buffer, rest, err = r.lines.edit((*buffer)[:0], text, true, true, change)
	}
	if err == nil && len(rest) > 0 {
		return r.stream(ctx, ff, change) // the result is too large to gather
	}
	if err != nil {
		return err
	}
	if bytes.Equal(*buffer, text) {
		if again, err := r.encodesAgain(ff, text); !again {
			return err
		}
	}
	result, err := encode(r.encoding, *buffer)
	if err != nil {
		return err
	}
	return ff.SetBytes(result)
}

// encodesAgain says whether unchanged text is still written, which can change its
// byte order mark. NiFi writes it unless a regular expression found nothing.
func (r *replacer) encodesAgain(ff sdk.FlowFile, text []byte) (found bool, _ error) {
	if r.encoding == nil || r.search == nil {
		return r.encoding != nil, nil
	}
	re, err := r.search.For(ff)
	if err == nil {
		err = re.Each(text, func(javaregex.Match) bool { found = true; return false })
	}
	return found, err
}

// encode converts from UTF-8, for which to is nil.
func encode(to encoding.Encoding, text []byte) ([]byte, error) {
	if to == nil || len(text) == 0 {
		return text, nil
	}
	return to.NewEncoder().Bytes(text)
}
