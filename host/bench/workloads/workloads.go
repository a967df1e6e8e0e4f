// Package workloads says how to give each processor everyday work, so that
// `make bench` can time it beside NiFi's.
package workloads

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// The sizes of input, in bytes, that every workload is timed on.
const (
	Small = 1 << 10
	Large = 8 << 20
)

// Workload is one processor's settings and input. All its relationships are
// auto-terminated, and nothing may go to failure.
type Workload struct {
	Processor string
	// Variant tells several workloads of one processor apart.
	Variant string
	// Properties are as in flowtest.Setup, services included. In them @DIR@ is a
	// directory with the Files, @PORT@ a free port, and @SINK@ the port of a
	// loopback server of the kind that Sink names.
	Properties map[string]string
	Files      map[string]string
	// Sink is "tcp", "udp" or "http".
	Sink       string
	Attributes map[string]string
	// Input gives content of about a size. If it is nil, the content plays no part.
	Input func(size int) []byte
	// Streams means that memory must not grow with the input.
	Streams bool
	// Send is how a source gets the Input: "tcp", "udp" or "http" to @PORT@; "files"
	// in @DIR@; "append" to @DIR@/log; or "none".
	Send string
	// Then are the processors that follow, in a row.
	Then []Stage
	// Batch is how many inputs it needs before it puts anything out.
	Batch int
	// Least is how many times NiFi's rate it should reach, if that is more than once.
	Least float64
}

// Stage is a processor that takes one relationship of the one before.
type Stage struct {
	On, Processor string
	Properties    map[string]string
}

// Name is unique among the workloads.
func (w Workload) Name() string {
	if w.Variant == "" {
		return w.Processor
	}
	return w.Processor + "-" + w.Variant
}

// All gives every workload.
func All() []Workload {
	return slices.Concat(chains(), codecs(), controls(), jsons(), outside(), texts(), xmls())
}

func chains() []Workload {
	return []Workload{
		{Processor: "SplitText", Variant: "ExtractText-MergeContent", Properties: settings{"Line Split Count": "1"}, Input: LogLines, Least: 5, Then: []Stage{
			{"splits", "ExtractText", settings{"request": `"(\w+) (\S+) HTTP`}},
			{"matched", "MergeContent", settings{"Merge Strategy": "Defragment", "Maximum Number of Bins": "1000"}},
		}},
		{Processor: "SplitJson", Variant: "EvaluateJsonPath-JoltTransformJSON", Properties: settings{"JsonPath Expression": "$.orders"}, Input: orderBatch, Least: 5, Then: []Stage{
			{"split", "EvaluateJsonPath", settings{"Destination": "flowfile-attribute", "id": "$.id", "city": "$.customer.city"}},
			{"matched", "JoltTransformJSON", settings{"Jolt Transform": "jolt-transform-shift",
				"Jolt Specification": `{"id": "order", "total": "amount", "customer": {"*": "customer_&"}, "lines": {"*": {"sku": "skus[]"}}}`}},
		}},
	}
}

type settings = map[string]string

// repeat joins numbered items until there are size bytes. The same call gives the same bytes.
func repeat(size int, separator string, item func(n int, random *rand.Rand) string) (all []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	all = append(all, item(0, random)...)
	for n := 1; len(all) < size; n++ {
		all = append(append(all, separator...), item(n, random)...)
	}
	return all
}

// LogLines gives a web server's log.
func LogLines(size int) []byte {
	paths, statuses := []string{"/", "/orders", "/orders/export", "/static/app.js", "/search?q=caf%C3%A9"}, []int{200, 200, 200, 304, 404, 500}
	return repeat(size, "", func(n int, r *rand.Rand) string {
		return fmt.Sprintf("192.0.2.%d - user%d [04/Jan/2027:10:%02d:%02d +0000] \"GET %s HTTP/1.1\" %d %d\n",
			r.IntN(255), r.IntN(5000), n/60%60, n%60, paths[r.IntN(len(paths))], statuses[r.IntN(len(statuses))], r.IntN(90000))
	})
}
