package workloads

import (
	"fmt"
	"math/rand/v2"
)

// prose gives lines that are mostly ASCII, with the given words among them.
func prose(foreign string) func(size int) []byte {
	words := []string{"the", "order", "was", "shipped", "from", "warehouse", "on", "Monday", foreign}
	return func(size int) []byte {
		return repeat(size, " ", func(n int, r *rand.Rand) string {
			if n%12 == 11 {
				return "done.\n"
			}
			return words[r.IntN(len(words))]
		})
	}
}

func texts() []Workload {
	dictionary := settings{"terms": string(repeat(16<<10, "\n", func(_ int, r *rand.Rand) string { return fmt.Sprintf("user%x-%d", r.Uint32(), r.IntN(99)) }))}
	convert := func(variant, from, to, sample string) Workload {
		return Workload{Processor: "ConvertCharacterSet", Variant: variant, Properties: settings{"Input Character Set": from, "Output Character Set": to},
			Input: prose(sample), Streams: true}
	}
	return []Workload{
		{Processor: "SplitText", Properties: settings{"Line Split Count": "1"}, Input: LogLines, Streams: true},
		{Processor: "SplitText", Variant: "header", Properties: settings{"Line Split Count": "100", "Header Line Count": "1"}, Input: LogLines, Streams: true},
		{Processor: "SplitContent", Properties: settings{"Byte Sequence Format": "Text", "Byte Sequence": `" 500 `}, Input: LogLines, Streams: true},
		{Processor: "SegmentContent", Properties: settings{"Segment Size": "64 KB"}, Input: LogLines, Streams: true},
		{Processor: "ExtractText", Properties: settings{"request": `"(\w+) (\S+) HTTP`, "teapot": `" (418) `}, Input: LogLines, Streams: true},
		{Processor: "ReplaceText", Properties: settings{"Search Value": `user(\d+)`, "Replacement Value": "u-$1"}, Input: LogLines, Streams: true},
		{Processor: "ExtractGrok", Properties: settings{"Grok Expression": "%{COMMONAPACHELOG}"}, Input: LogLines, Streams: true},
		{Processor: "RouteOnContent", Input: LogLines, Streams: true,
			Properties: settings{"Match Requirement": "content must contain match", "export": `GET /orders/\w+`, "teapot": `" 418 \d+`}},
		{Processor: "RouteText", Properties: settings{"Matching Strategy": "Contains", "errors": `" 500 `, "missing": `" 404 `}, Input: LogLines, Streams: true},
		{Processor: "RouteText", Variant: "groups", Input: LogLines, Streams: true,
			Properties: settings{"Matching Strategy": "Contains Regular Expression", "orders": `GET /orders\b`, "Grouping Regular Expression": `.*" (\d+) \d+`}},
		{Processor: "CountText", Input: LogLines, Streams: true},
		{Processor: "CountText", Variant: "words", Properties: settings{"Count Words": "true", "Count Characters": "true"}, Input: prose("Kraków"), Streams: true},
		{Processor: "ScanContent", Properties: settings{"Dictionary File": "@DIR@/terms"}, Files: dictionary, Input: LogLines, Streams: true},
		{Processor: "ScanAttribute", Properties: settings{"Dictionary File": "@DIR@/terms"}, Files: dictionary, Attributes: settings{"user": "user7", "region": "eu"}},
		{Processor: "ModifyBytes", Properties: settings{"Start Offset": "16 B", "End Offset": "16 B"}, Input: LogLines, Streams: true},
		convert("from-latin2", "ISO-8859-2", "UTF-8", "Krak\xf3w"),
		convert("to-latin2", "UTF-8", "ISO-8859-2", "Kraków"),
		convert("from-gbk", "GBK", "UTF-8", "\xd6\xd0\xce\xc4"),
		convert("to-utf16", "UTF-8", "UTF-16LE", "中文"),
	}
}
