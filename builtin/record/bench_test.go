package record_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// timeConversion times ConvertRecord on the real engine and disk, inferring each FlowFile's schema.
func timeConversion(b *testing.B, reader, writer string, contentOf func(table string) string) {
	for _, size := range []struct{ rows, flowFiles int }{{1, 100}, {100_000, 1}} {
		b.Run(fmt.Sprint(size.rows, " rows"), func(b *testing.B) {
			content, test := contentOf(orderTable(size.rows)), flowtest.New(b, setup(reader, writer, nil))
			b.SetBytes(int64(len(content) * size.flowFiles))
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				for range size.flowFiles {
					test.Enqueue(content)
				}
				b.StartTimer()
				require.NoError(b, test.Run(b.Context()))
			}
			b.ReportMetric(float64(b.N*size.rows*size.flowFiles)/b.Elapsed().Seconds(), "records/s")
			require.Equal(b, sdk.Success, test.Results()[0].Relationship)
		})
	}
}

func BenchmarkCSVToJSON(b *testing.B) {
	timeConversion(b, fromCSV, toJSON, func(table string) string { return table })
}

func BenchmarkJSONToCSV(b *testing.B) {
	timeConversion(b, fromJSON, toCSV, func(table string) string {
		return flowtest.New(b, setup(fromCSV, toJSON, nil)).Enqueue(table).Process()[0].Content
	})
}
