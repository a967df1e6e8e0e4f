package agreement

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
	"github.com/runnelhq/runnel/sdk/xml/xsd"
	"github.com/runnelhq/runnel/sdk/xml/xslt"
)

const answersFile = "testdata/answers.txt"

type example struct{ kind, line, program, document string }

func (e example) id() string {
	return fmt.Sprintf("%s-%.5x", e.kind, sha256.Sum256([]byte(e.program+"\x00"+e.document)))
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(text)
}

// examples reads a case from each line. Each file's first line says how.
func examples(t testing.TB) (all []example) {
	shop := read(t, "shop.xml")
	for _, kind := range []string{"xquery", "xslt", "xsd", "syntax"} {
		for _, line := range strings.Split(strings.TrimSpace(read(t, kind+".txt")), "\n")[1:] {
			switch kind {
			case "xquery":
				all = append(all, example{kind, line, line, shop})
			case "xslt":
				all = append(all, example{kind, line, stylesheetOf(line), shop})
			case "xsd":
				all = append(all, schemaExamples(line)...)
			default:
				document, err := strconv.Unquote(`"` + line + `"`)
				require.NoError(t, err, line)
				all = append(all, example{kind, line, "", document})
			}
		}
	}
	return all
}

func stylesheetOf(line string) string {
	top, body, _ := strings.Cut(line[2:], "§")
	if body != "" {
		top += `<x:template match="/">` + body + `</x:template>`
	}
	return `<x:stylesheet version="` + line[:1] + `.0" xmlns:x="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema" ` +
		`xmlns:f="urn:f" exclude-result-prefixes="xs f">` + top + `</x:stylesheet>`
}

func schemaExamples(line string) (all []example) {
	parts := strings.Split(line, " § ")
	schema, wrap := parts[0], "%s"
	if !strings.HasPrefix(schema, "<") {
		base, facets, _ := strings.Cut(schema, " ")
		schema, wrap = `<element name="r"><simpleType><restriction base="`+base+`">`+facets+`</restriction></simpleType></element>`, "<r>%s</r>"
	} else if strings.HasPrefix(schema, "<sequence") || strings.HasPrefix(schema, "<choice") || strings.HasPrefix(schema, "<all") {
		schema, wrap = `<element name="r"><complexType>`+schema+`</complexType></element>`, "<r>%s</r>"
	}
	if !strings.HasPrefix(schema, "<schema") {
		schema = `<schema>` + schema + `</schema>`
	}
	schema = strings.NewReplacer("</", "</s:", "<", "<s:").Replace(schema)
	schema = strings.Replace(schema, "<s:schema", `<s:schema xmlns:s="http://www.w3.org/2001/XMLSchema"`, 1)
	for _, document := range parts[1:] {
		document = strings.Replace(fmt.Sprintf(wrap, strings.TrimPrefix(document, "∅")), " XSI", ` xmlns:i="http://www.w3.org/2001/XMLSchema-instance"`, 1)
		all = append(all, example{"xsd", parts[0] + " § " + document, schema, document})
	}
	return all
}

func load(reference, _ string) (tree.Source, error) {
	text, err := os.ReadFile(filepath.Join("testdata", filepath.Base(reference)))
	return tree.Source{Text: text, Location: reference}, err
}

func query(c *xpath.Context, e example) (string, error) {
	q, err := xpath.CompileXQuery(e.program)
	if err != nil {
		return "", err
	}
	document, err := c.Parse([]byte(e.document), scan.Options{}, nil)
	if err != nil {
		return "", err
	}
	items, err := q.Run(c, document)
	var texts []string
	for _, item := range items {
		var text strings.Builder
		if n, ok := item.(*tree.Node); !ok || n.Kind > tree.Element {
			text.WriteString(c.StringOf(item))
		} else if err := serial.Write(&text, n, &serial.Options{Method: serial.XML, OmitDeclaration: true}, 1<<20); err != nil {
			return "", err
		}
		texts = append(texts, text.String())
	}
	return strings.Join(texts, "|"), err
}

func verdict(err error) (string, error) {
	if err != nil {
		return "invalid", nil //nolint:nilerr // a fault in the document is the answer
	}
	return "valid", nil
}

func answer(e example, limits xpath.Limits) (string, error) {
	var c xpath.Context
	c.Reset(context.Background(), limits)
	switch e.kind {
	case "xquery":
		return query(&c, e)
	case "xslt":
		sheet, err := xslt.Compile(tree.Source{Text: []byte(e.program)}, load)
		if err != nil {
			return "", err
		}
		var out strings.Builder
		err = sheet.Transform(&c, xslt.Job{Document: []byte(e.document), Indent: strings.Contains(e.program, `indent="yes"`), MaxOutput: 1 << 20}, &out)
		return out.String(), err
	case "xsd":
		schema, err := xsd.Compile(tree.Source{Text: []byte(e.program)}, load)
		if err != nil {
			return "", err
		}
		var s scan.Scanner
		s.ResetBytes([]byte(e.document), scan.Options{})
		return verdict(schema.NewValidator().Validate(context.Background(), &s))
	}
	_, err := c.Parse([]byte(e.document), scan.Options{Doctype: scan.ReadDoctype}, nil)
	return verdict(err)
}

var roomy = xpath.Limits{Memory: 256 << 20, Time: time.Minute}

func TestAnswersAgree(t *testing.T) {
	recorded := map[string]string{}
	for line := range strings.Lines(read(t, filepath.Base(answersFile))) {
		id, rest, _ := strings.Cut(line, " ")
		quoted, err := strconv.QuotedPrefix(rest)
		require.NoError(t, err)
		recorded[id], _ = strconv.Unquote(quoted)
	}
	for _, e := range examples(t) {
		want, found := recorded[e.id()]
		require.True(t, found, "no answer is recorded for %s", e.line)
		got, err := answer(e, roomy)
		if failure := (*tree.Error)(nil); errors.As(err, &failure) {
			assert.False(t, failure.Unsupported, "%s: %v", e.line, err)
		}
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("%s\nwant %q\n got %q %v", e.line, want, got, err)
		}
	}
}

// FuzzPrograms checks that no query, stylesheet, schema or document makes the engine panic.
func FuzzPrograms(f *testing.F) {
	for i, e := range examples(f) {
		if e.kind != "xsd" || i%10 == 0 {
			f.Add(e.kind, e.program, e.document)
		}
	}
	f.Fuzz(func(_ *testing.T, kind, program, document string) {
		_, _ = answer(example{kind: kind, program: program, document: document}, xpath.Limits{Memory: 32 << 20, Time: 200 * time.Millisecond})
	})
}
