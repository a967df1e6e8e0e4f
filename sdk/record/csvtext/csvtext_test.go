package csvtext_test

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/csvtext"
)

func formats() []csvtext.Format {
	all := []csvtext.Format{
		{Separator: ",", Quote: `"`, LineEnding: "\r\n"},
		{Separator: ",", Quote: `"`, Escape: `\`, Comment: "%", LineEnding: "\n"},
		{Separator: "\t", Escape: `\`, LineEnding: "\n"},
		{Separator: "§", Quote: "«", Escape: "¬", LineEnding: "\r", TextAfterQuote: true, SkipBlanks: true},
	}
	for i := range all {
		all[i].Encoding = unicode.UTF8
	}
	return all
}

func read(text string, f csvtext.Format, infer bool) (rows [][]string, err error) {
	r, err := csvtext.NewReader(strings.NewReader(text), csvtext.ReadOptions{Format: f, Infer: infer, KeepQuotes: true, Times: record.NewTimeFormats(sdk.NiFi2)})
	for err == nil {
		var next *record.Record
		if next, err = r.Read(); err == nil {
			var row []string
			for _, v := range next.Values {
				row = append(row, v.String())
			}
			rows = append(rows, row)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return rows, err
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	schema := &record.Schema{Fields: []record.Field{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("an,\t\"\\%§«¬© \n\r")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(formats()).Draw(t, "format")
		var text strings.Builder
		var rows [][]string
		w := csvtext.NewWriter(&text, schema, csvtext.WriteOptions{Format: f, Header: true})
		for range rapid.IntRange(1, 4).Draw(t, "rows") {
			row := []string{cell.Draw(t, "a"), "filled", cell.Draw(t, "c")}
			values := []record.Value{record.StringValue(row[0]), record.StringValue(row[1]), record.StringValue(row[2])}
			require.NoError(t, w.Write(&record.Record{Schema: schema, Values: values}))
			rows = append(rows, row)
		}
		_, err := w.Finish()
		require.NoError(t, err)
		got, err := read(text.String(), f, false)
		require.NoError(t, err)
		require.Equal(t, rows, got)
		if f.Escape == "" {
			theirs, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
			require.NoError(t, err)
			require.Len(t, theirs, len(rows)+1)
		}
	})
}

func TestARowReadsAlikeWhereverAChunkEnds(t *testing.T) {
	const chunk, row = 128 << 10, "\"é\"\"\\\"\r\n\" ,\\,€\r\n%c\r\nx,y"
	for shift := range len(row) + 8 {
		rows, err := read("a,b\n"+strings.Repeat("p", chunk-shift-7)+",q\n"+row, formats()[1], true)
		require.NoError(t, err)
		require.Equal(t, [][]string{{"é\"\"\r\n", ",€"}, {"x", "y"}}, rows[1:], shift)
	}
}

// FuzzReader requires that an inferred schema fits its own rows, and that a refusal has a line.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{"a,b\n1,\"x\"\"y\"\n", "a\tb\n\\N\t1.5\n", "a§b\r«x«y§¬§\r", "%\na,a,\n0.1,true,\n007,1e5,\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range formats() {
			rows, err := read(text, format, true)
			if err != nil {
				var located *record.Error
				require.ErrorAs(t, err, &located)
				require.Positive(t, located.Line)
				require.Empty(t, located.Field, err)
				continue
			}
			asText, err := read(text, format, false)
			require.NoError(t, err)
			require.Len(t, asText, len(rows))
		}
	})
}
