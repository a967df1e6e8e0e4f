package expr_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

var typical = flowFile{
	"filename": "Sales-Report_2024.CSV", "uuid": "7b1f0c52-3c1e-4d0b-9a55-0f6f1c2d9e11", "path": "./", "size": "1024",
	"date": "2024-03-15 10:20:30", "line": "user id-12345 logged in from id-678",
	"json": `{"id":17,"user":{"name":"Ada","tags":["a","b","c"]},"total":12.5,"active":true}`,
}

func benchmark(b *testing.B, name, text string, attributes flowFile) {
	b.Run(name, func(b *testing.B) {
		e, err := bind(newCache(b), text, expr.Bindings{})
		require.NoError(b, err)
		in := sdk.Inputs{FlowFile: attributes}
		b.ReportAllocs()
		for b.Loop() {
			if _, err := e.Eval(in); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkEval(b *testing.B) {
	for _, c := range [][2]string{
		{"attribute", "${filename}"},
		{"toLowerContains", "${filename:toLower():contains('report')}"},
		{"nestedIfElse", "${random():mod(10):lt(3):ifElse('low', ${random():mod(10):lt(5):ifElse('middle', 'high')})}"},
		{"hostnameNowAttribute", "${hostname()}/${now():format('yyyy/MM/dd')}/${filename}"},
		{"substringBeforeAppend", "${filename:substringBefore('.'):append('.json')}"},
		{"replaceAll", "${line:replaceAll('id-[0-9]+', 'id-XXXX')}"},
		{"toDateFormat", "${date:toDate('yyyy-MM-dd HH:mm:ss'):format('dd/MM/yyyy')}"},
		{"jsonPath", "${json:jsonPath('$.user.name')}"},
	} {
		benchmark(b, c[0], c[1], typical)
	}
}

func BenchmarkLargeText(b *testing.B) {
	for size, lines := range map[string]int{"100kB": 2_000, "1MB": 20_000} {
		large := flowFile{"v": strings.Repeat(`Zoë said "id-12345" & left, at <b>ten</b> sharp.`+"\n", lines)}
		for name, text := range map[string]string{
			"toUpper":    "${v:toUpper()}",
			"substring":  "${v:substring(10, 20)}",
			"escapeJson": "${v:escapeJson()}",
			"escapeXml":  "${v:escapeXml()}",
			"replaceAll": "${v:replaceAll('id-([0-9]+)', '$1')}",
			"join":       "${allDelineatedValues(${v}, ','):trim():join(';')}",
		} {
			benchmark(b, name+"/"+size, text, large)
		}
	}
}

func BenchmarkNewCache(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		cache, err := expr.NewCache()
		require.NoError(b, err)
		cache.Close()
	}
}
