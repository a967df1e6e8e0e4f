package record

import (
	"errors"
	"fmt"
)

// Converter coerces values to types by NiFi's rules. It is for one goroutine, and
// the containers that it makes last until [Arena.Reset].
type Converter struct {
	Arena
	Formats *TimeFormats
	// tries counts the options tried for this value's choices, which can nest.
	tries, depth int
	// dropped counts the fields that were left out of records.
	dropped int
}

// Convert gives v as a value of type t. A Nested record keeps its own schema;
// see [Projection].
func (c *Converter) Convert(v Value, t *Type) (Value, error) {
	result, err := c.convert(v, t)
	if err != nil && errors.Is(err, errMismatch) {
		err = fmt.Errorf("%s cannot be read as %s", Excerpt(v.String()), t)
	}
	return result, err
}

// ConvertText is Convert for formats that have only text, where a choice goes by
// what the text looks like.
func (c *Converter) ConvertText(text string, t *Type) (Value, error) {
	if t.Kind == Choice {
		if v := literal(text); v.Kind != String {
			if option := exactOption(v, t); option != nil {
				return c.Convert(StringValue(text), option)
			}
		}
	}
	return c.Convert(StringValue(text), t)
}

func (c *Converter) convert(v Value, t *Type) (Value, error) {
	switch kind := t.Kind; {
	case v.IsNull(), v.Kind == kind && kind != Array && kind != Map:
		return v, nil
	case kind.IsNumber():
		return toNumber(v, kind)
	case kind.IsTemporal():
		return c.Formats.convert(v, kind)
	case kind == String:
		return StringValue(v.String()), nil
	case kind == Choice:
		_, result, err := c.choose(v, t)
		return result, err
	case v.Kind == String:
		return fromString(v.text(), t)
	case v.Kind == Map && kind == Nested:
		return c.toRecord(v, t.Schema)
	case v.Kind == Nested && kind == Map:
		return c.toMap(v.parts(), t.Element)
	case v.Kind == kind:
		return c.convertItems(v, t.Element)
	case v.Kind == Array && kind == Bytes:
		return toBytes(v.Items())
	}
	return v, errMismatch
}

func (c *Converter) convertItems(v Value, element *Type) (Value, error) {
	items := v.Items()
	result, err := c.New(v.Kind, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		if v.Kind == Map && i%2 == 0 {
			result.parts().Values[i] = items[i]
		} else if result.parts().Values[i], err = c.Convert(items[i], element); err != nil && v.Kind == Map {
			err = InField(items[i-1].text(), err)
		} else if err != nil {
			err = AtIndex(i, err)
		}
	}
	return result, err
}

func (c *Converter) toRecord(source Value, schema *Schema) (Value, error) {
	result, err := c.New(Nested, len(schema.Fields))
	if err != nil {
		return result, err
	}
	r, pairs, dropped := result.parts(), source.Items(), c.dropped
	r.Schema, r.Source = schema, source
	for i, next := 0, 0; i < len(pairs); i += 2 {
		at := schema.indexNear(pairs[i].text(), next)
		if at < 0 {
			c.dropped++
			continue
		}
		v, t := pairs[i+1], &schema.Fields[at].Type
		if v.Kind != t.Kind || v.parts() != nil {
			if v, err = c.Convert(v, t); err != nil {
				return result, InField(pairs[i].text(), err)
			}
		}
		r.Values[at], next = v, at+1
	}
	if c.dropped != dropped {
		r.Source, err = c.knownPart(r)
	}
	return result, err
}

// knownPart gives a record's Source without the fields that were dropped, at any depth.
func (c *Converter) knownPart(r *Record) (Value, error) {
	pairs := r.Source.Items()
	known, err := c.New(Map, len(pairs))
	if err != nil {
		return known, err
	}
	kept := known.parts().Values[:0]
	for i := 0; i < len(pairs); i += 2 {
		if at := r.Schema.Index(pairs[i].text()); at >= 0 && pairs[i+1].parts() != nil {
			kept = append(kept, pairs[i], r.Values[at])
		} else if at >= 0 {
			kept = append(kept, pairs[i], pairs[i+1])
		}
	}
	known.parts().Values = kept
	return known, nil
}

func (c *Converter) toMap(r *Record, element *Type) (Value, error) {
	if r.Source.Kind == Map {
		return c.convertItems(r.Source, element)
	}
	pairs, err := c.New(Map, 2*len(r.Values))
	if err != nil {
		return pairs, err
	}
	for i, v := range r.Values {
		pairs.parts().Values[2*i], pairs.parts().Values[2*i+1] = StringValue(r.Schema.Fields[i].Name), v
	}
	return c.convertItems(pairs, element)
}

// toBytes takes signed and unsigned bytes alike.
func toBytes(items []Value) (Value, error) {
	data := make([]byte, len(items))
	for i, item := range items {
		if item.Kind < Byte || item.Kind > Long || item.bits < -128 || item.bits > 255 {
			return Value{}, errMismatch
		}
		data[i] = byte(item.bits)
	}
	return textValue(Bytes, string(data)), nil
}
