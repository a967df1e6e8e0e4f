package xml_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/xml"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func stylesheet(body string) string {
	return `<x:stylesheet version="2.0" xmlns:x="http://www.w3.org/1999/XSL/Transform"><x:output method="text"/><x:param name="p"/>` +
		`<x:template match="/">` + body + `</x:template></x:stylesheet>`
}

func write(t *testing.T, dir, name, text string) string {
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	return filepath.Join(dir, name)
}

func TestAttributesOutliveTheMemoryThatIsUsedAgain(t *testing.T) {
	for _, processor := range []sdk.ProcessorType{xml.EvaluateXPath(), xml.EvaluateXQuery()} {
		test := flowtest.New(t, flowtest.Setup{Type: processor, Properties: settings{"Destination": "flowfile-attribute", "v": "/a/@v"}})
		for i := range 100 {
			test.Enqueue(fmt.Sprintf(`<a v="%03d"/>`, i))
		}
		results := test.Process()
		require.Len(t, results, 100)
		for _, r := range results {
			require.Equal(t, r.Content[6:9], r.Attributes["v"])
		}
	}
}

func TestAFailedQueryLeavesTheFlowFileAsItWas(t *testing.T) {
	properties := settings{"Destination": "flowfile-attribute", "a": "1", "b": "xs:integer(/a)"}
	result := flowtest.New(t, flowtest.Setup{Type: xml.EvaluateXQuery(), Properties: properties}).Enqueue("<a>x</a>").Process()[0]
	require.Equal(t, sdk.Failure, result.Relationship)
	require.NotContains(t, result.Attributes, "a")
	require.Contains(t, result.Attributes[sdk.ErrorAttribute], `property "b": "x" is not an xs:integer`)
}

func TestSplitXmlCopiesPartsLargerThanItsBuffers(t *testing.T) {
	text := strings.Repeat("é&amp;<b>1</b>", 30_000)
	results := flowtest.New(t, flowtest.Setup{Type: xml.SplitXML()}).Enqueue("<r><a>" + text + "</a><a/></r>").Process()
	parts := map[string]string{}
	for _, r := range results {
		if require.Equal(t, "2", r.Attributes["fragment.count"]); r.Relationship == "split" {
			parts[r.Attributes["fragment.index"]] = strings.TrimPrefix(r.Content, `<?xml version="1.0" encoding="UTF-8"?>`)
		}
	}
	require.Equal(t, settings{"0": "<a>" + text + "</a>", "1": "<a></a>"}, parts)
}

func TestTransformXmlTakesTheStylesheetItself(t *testing.T) {
	properties := settings{"XSLT Document": "\n" + stylesheet(`<x:value-of select="/a, $p"/>`), "p": "${x}"}
	result := flowtest.New(t, flowtest.Setup{Type: xml.TransformXML(), Properties: properties}).Enqueue("<a>é</a>", "x", "{1}").Process()[0]
	require.Equal(t, "é {1}", result.Content)

	_, err := flowtest.Open(flowtest.Setup{Type: xml.TransformXML(), Properties: settings{"XSLT Document": stylesheet("<x:iterate/>")}})
	require.ErrorContains(t, err, "xsl:iterate is not supported")
}

func TestDataCannotChooseFilesToRead(t *testing.T) {
	dir := t.TempDir()
	private := write(t, t.TempDir(), "private.xml", "<a>private</a>")
	write(t, dir, "codes.xml", "<a>codes</a>")
	sheet := write(t, dir, "t.xsl", stylesheet(`<x:value-of select="document(/a)"/>`))
	for _, c := range []struct{ sheet, content, want string }{
		{sheet, "<a>codes.xml</a>", "codes"},
		{sheet, "<a>" + private + "</a>", "must stay in the stylesheet's directory"},
		{sheet, `<!DOCTYPE a [<!ENTITY e SYSTEM "` + private + `">]><a>&e;</a>`, "is external"},
		{stylesheet(`<x:value-of select="document('` + private + `')"/>`), "<a/>", "a stylesheet from an attribute cannot read"},
	} {
		test := flowtest.New(t, flowtest.Setup{Type: xml.TransformXML(), Properties: settings{"XSLT Document": "${sheet}", "Secure Processing": "false"}})
		result := test.Enqueue(c.content, "sheet", c.sheet).Process()[0]
		require.Contains(t, cmp.Or(result.Attributes[sdk.ErrorAttribute], result.Content), c.want)
	}
}

func TestValidateXmlSaysWhereAndWhy(t *testing.T) {
	schema := write(t, t.TempDir(), "a.xsd", `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType><sequence>
		<element name="n" type="int"/></sequence></complexType></element></schema>`)
	for content, reason := range map[string]string{
		"<a>\n<n>x</n></a>": `line 2, column 9: <n>: "x" is not a valid int`,
		"<a><m/></a>":       "m is out of place in <a>: expected is n",
		"<a/>":              "<a> ends too early: expected is n",
	} {
		result := flowtest.New(t, flowtest.Setup{Type: xml.ValidateXML(), Properties: settings{"Schema File": schema}}).Enqueue(content).Process()[0]
		require.Equal(t, "invalid", result.Relationship)
		require.Contains(t, result.Attributes["validatexml.invalid.error"], reason)
	}
}
