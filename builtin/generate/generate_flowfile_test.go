package generate_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/generate"
	"github.com/runnelhq/runnel/host/flowtest"
)

type settings = map[string]string

func generator(t *testing.T, properties settings) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: generate.FlowFile(), Properties: properties})
}

func TestTextAndAttributesAreEvaluatedOnceForEachBatch(t *testing.T) {
	test := generator(t, settings{"Batch Size": "2", "Custom Text": "${UUID()}", "batch": "${UUID()}", "mime-type": "text/plain"})
	first, second := test.Process(), test.Process()
	require.Len(t, first, 2)
	require.Len(t, first[0].Content, 36)
	require.Equal(t, "text/plain", first[0].Attributes["mime.type"])
	require.Equal(t, first[0].Content, first[1].Content)
	require.Equal(t, first[0].Attributes["batch"], first[1].Attributes["batch"])
	require.NotEqual(t, first[0].Content, second[0].Content)
	require.NotEqual(t, first[0].Attributes["batch"], second[0].Attributes["batch"])
}

func TestTextIsEncoded(t *testing.T) {
	results := generator(t, settings{"generate-ff-custom-text": "é", "character-set": "UTF-16"}).Process()
	require.Equal(t, "\xfe\xff\x00\xe9", results[0].Content)
}

func TestRandomDataIsSharedUnlessUnique(t *testing.T) {
	for _, size := range []int{100, 3 << 20} {
		for _, unique := range []bool{false, true} {
			results := generator(t, settings{
				"Batch Size": "2", "File Size": strconv.Itoa(size) + " B", "Unique FlowFiles": strconv.FormatBool(unique),
			}).Process()
			require.EqualValues(t, size, results[0].Size)
			require.Regexp(t, `^[\t\n -~]+$`, results[0].Content[:100])
			require.Equal(t, unique, results[0].Content != results[1].Content)
		}
	}
}

func TestCustomTextExcludesRandomData(t *testing.T) {
	_, err := flowtest.Open(flowtest.Setup{Type: generate.FlowFile(), Properties: settings{"Custom Text": "x", "Data Format": "Binary"}})
	require.ErrorContains(t, err, "needs Data Format to be Text")
}

func TestBatchSizeIsLimited(t *testing.T) {
	generator(t, settings{"Batch Size": "10000000"})
	_, err := flowtest.Open(flowtest.Setup{Type: generate.FlowFile(), Properties: settings{"Batch Size": "10000001"}})
	require.ErrorContains(t, err, "10000000 at most")
}
