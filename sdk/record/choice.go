package record

import "errors"

// maxTries bounds the search through choices of records that hold such choices.
const maxTries = 1 << 22

var errTooManyTries = errors.New("the schema's unions can be matched in too many ways")

// Choose gives the option of a Choice that suits v best, and v as that type.
func (c *Converter) Choose(v Value, t *Type) (*Type, Value, error) {
	option, result, err := c.choose(v, t)
	if err != nil {
		_, err = c.Convert(v, t) // for its words
	}
	return option, result, err
}

func (c *Converter) choose(v Value, t *Type) (*Type, Value, error) {
	if c.depth++; c.depth == 1 {
		c.tries = 0
	}
	defer func() { c.depth-- }()
	option := exactOption(v, t)
	if v.Kind == String {
		if temporal := t.option(c.Formats.kindOf(v.text())); temporal != nil {
			option = temporal
		}
	}
	if option == nil && v.parts() == nil {
		option = t.option(String)
	}
	if option != nil {
		result, err := c.convert(v, option)
		return option, result, err
	}
	return c.search(v, t)
}

// search tries each option. Of several records it prefers one that has just the
// value's fields, and it takes a container for text only as a last resort.
func (c *Converter) search(v Value, t *Type) (best *Type, result Value, failure error) {
	failure = errMismatch
	for i := range t.Options {
		option := &t.Options[i]
		if c.tries++; c.tries > maxTries {
			return nil, v, errTooManyTries
		}
		if option.Kind == String {
			continue
		}
		dropped := c.dropped
		switch converted, err := c.convert(v, option); {
		case err != nil:
			if !errors.Is(err, errMismatch) {
				failure = err
			}
		case option.Kind != Nested || c.dropped == dropped && converted.parts().fills(option.Schema):
			return option, converted, nil
		case best == nil:
			best, result = option, converted
		}
	}
	if best == nil {
		if best = t.option(String); best == nil || !errors.Is(failure, errMismatch) {
			return nil, v, failure
		}
		result = StringValue(v.String())
	}
	return best, result, nil
}

// fills says whether a schema has all the record's fields, and needs no others.
func (r *Record) fills(schema *Schema) bool {
	for i, v := range r.Values {
		if v.Kind != Missing && schema.indexNear(r.Schema.Fields[i].Name, i) < 0 {
			return false
		}
	}
	for i := range schema.Fields {
		if field := &schema.Fields[i]; !field.Nullable && field.Default.IsNull() {
			if at := r.Schema.indexNear(field.Name, i); at < 0 || r.Values[at].IsNull() {
				return false
			}
		}
	}
	return true
}

func (t *Type) option(kind Kind) *Type {
	for i := range t.Options {
		if t.Options[i].Kind == kind {
			return &t.Options[i]
		}
	}
	return nil
}

// exactOption finds the option that holds a scalar without loss, if any does.
func exactOption(v Value, t *Type) *Type {
	if v.parts() != nil {
		return nil
	}
	if option := t.option(v.Kind); option != nil || !v.Kind.IsNumber() {
		return option
	}
	var n numeral
	if !n.scan(v.String()) {
		return nil
	}
	for kind := Byte; kind <= Decimal; kind++ {
		option := t.option(kind)
		switch {
		case option == nil:
		case kind == Decimal, kind >= Float && n.fits(kind):
			return option
		case kind < Float && n.isInteger():
			if _, err := toInteger(v, kind); err == nil {
				return option
			}
		}
	}
	return nil
}
