package jsontext

import "github.com/runnelhq/runnel/sdk/record"

// copied writes a record as it was read, if NiFi would: when the schema is the
// same, and the record has no null to suppress or exponent to spell out.
func (w *Writer) copied(r *record.Record, schema *record.Schema) bool {
	if !w.options.Copy || w.options.Pretty || !sameSchema(r.Schema, schema) || !w.copiable(r.Source) {
		return false
	}
	w.out.Buffer = r.Source.AppendJSON(w.out.Buffer)
	return true
}

func sameSchema(a, b *record.Schema) bool {
	return a == b || a.AvroText != "" && a.AvroText == b.AvroText
}

func (w *Writer) copiable(v record.Value) bool {
	switch v.Kind {
	case record.Null:
		return false
	case record.Double:
		return w.options.Exponents || !v.HasExponent()
	case record.Nested:
		return w.copiable(v.Record().Source)
	case record.Map, record.Array:
		for _, item := range v.Items() {
			if item.Kind != record.String && !w.copiable(item) {
				return false
			}
		}
	}
	return true
}
