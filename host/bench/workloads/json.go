package workloads

import (
	"fmt"
	"math/rand/v2"
)

// orderBatch gives a JSON object that holds an array of orders.
func orderBatch(size int) []byte {
	cities := []string{"Oslo", "Kraków", "Lisbon", "東京"}
	return fmt.Appendf(nil, `{"batch":"b-17","source":{"system":"shop","version":3},"orders":[%s]}`, repeat(size, ",", func(n int, r *rand.Rand) string {
		return fmt.Sprintf(`{"id":%d,"customer":{"name":"customer %d","city":%q},"total":%d.%02d,"paid":%t,"tags":["web","eu"],"lines":[{"sku":"A-%d","count":%d},{"sku":"B-%d","count":1}]}`,
			n, r.IntN(5000), cities[r.IntN(len(cities))], r.IntN(900), r.IntN(100), r.IntN(4) > 0, r.IntN(999), 1+r.IntN(5), r.IntN(999))
	}))
}

const reshapeOrders = `[
	{"operation": "shift", "spec": {"batch": "batch", "orders": {"*": {
		"id": "rows[&1].order", "total": "rows[&1].amount", "customer": {"*": "rows[&2].customer_&"}, "lines": {"*": {"sku": "rows[&3].skus[]"}}}}}},
	{"operation": "default", "spec": {"rows[]": {"*": {"currency": "EUR"}}}},
	{"operation": "modify-overwrite-beta", "spec": {"rows": {"*": {"customer_city": "=toUpper", "label": "=concat(@(1,order), '/', @(1,currency))"}}}}
]`

const orderSchema = `{"type": "object", "required": ["batch", "orders"], "properties": {"orders": {"type": "array", "items": {
	"type": "object", "required": ["id", "customer", "total"], "properties": {
		"id": {"type": "integer"}, "total": {"type": "number", "minimum": 0}, "paid": {"type": "boolean"},
		"customer": {"type": "object", "properties": {"name": {"type": "string", "maxLength": 100}}},
		"lines": {"type": "array", "items": {"type": "object", "properties": {"sku": {"type": "string", "pattern": "^[A-Z]-[0-9]+$"}}}}}}}}}`

func jsons() []Workload {
	return []Workload{
		{Processor: "SplitJson", Properties: settings{"JsonPath Expression": "$.orders"}, Input: orderBatch},
		{Processor: "EvaluateJsonPath", Input: orderBatch,
			Properties: settings{"Destination": "flowfile-attribute", "batch": "$.batch", "system": "$.source.system", "city": "$.orders[0].customer.city"}},
		{Processor: "EvaluateJsonPath", Variant: "filter", Properties: settings{"large": "$.orders[?(@.total > 500)].id"}, Input: orderBatch},
		{Processor: "JoltTransformJSON", Properties: settings{"Jolt Specification": reshapeOrders}, Input: orderBatch},
		{Processor: "JoltTransformJSON", Variant: "expression", Input: orderBatch,
			Properties: settings{"Jolt Transform": "jolt-transform-default", "Jolt Specification": `{"source": {"flowfile": "${uuid}"}}`}},
		{Processor: "FlattenJson", Input: orderBatch},
		{Processor: "FlattenJson", Variant: "normal", Properties: settings{"Flatten Mode": "normal"}, Input: orderBatch},
		{Processor: "ConvertRecord", Properties: settings{"Record Reader": "JsonTreeReader", "Record Writer": "CSVRecordSetWriter"}, Input: readings, Streams: true},
		{Processor: "ValidateJson", Properties: settings{"JSON Schema": orderSchema}, Input: orderBatch},
	}
}
