package record

import "strings"

// Inference finds a type that holds all the values shown to it, without changing
// any. The zero Inference has seen none, and gives String.
type Inference struct {
	seen uint32
	// fraction is the narrowest of Float, Double and Decimal that holds every number.
	fraction     Kind
	whole, scale int
	// coded means that some digits were no quantity, as in a postcode, so that
	// the others are none either.
	coded bool

	element *Inference
	names   *Schema
	fields  []Inference
}

func (in *Inference) saw(kinds ...Kind) bool {
	for _, kind := range kinds {
		if in.seen&(1<<kind) != 0 {
			return true
		}
	}
	return false
}

// isQuantity says whether untyped text is a number to NiFi.
func (n *numeral) isQuantity() bool {
	return !n.hasExponent && n.sign != '+' && n.hasPoint == (n.fraction != "")
}

// literal gives what untyped text looks like: a Boolean, a number or a String.
func literal(text string) Value {
	var n numeral
	if n.scan(text) && n.isQuantity() && !n.hasLeadingZero() {
		if v, _ := ParseNumber(text); v.Kind != BigInt {
			return v
		}
	} else if v, ok := parseBoolean(text); ok {
		return v
	}
	return StringValue(text)
}

// AddText shows it a value of a format that has only text.
func (in *Inference) AddText(text string, formats *TimeFormats) {
	if text == "" || in.coded {
		return
	}
	var n numeral
	if !n.scan(text) || !n.isQuantity() {
		if _, ok := parseBoolean(text); ok {
			in.seen |= 1 << Boolean
		} else {
			in.seen |= 1 << formats.kindOf(text)
		}
		return
	}
	kind := Float
	if n.isInteger() {
		kind = n.integer().Kind
	} else if n.sign == '-' || n.whole <= "0" && strings.Trim(n.fraction, "0") == "" {
		kind = Double // NiFi takes only positive numbers for floats
	}
	in.coded = n.hasLeadingZero() || kind == BigInt
	in.addNumber(kind, &n)
}

func (in *Inference) addNumber(kind Kind, n *numeral) {
	in.seen |= 1 << kind
	in.whole, in.scale = max(in.whole, len(n.whole)+n.exponent), max(in.scale, len(n.fraction)-n.exponent)
	in.fraction = max(in.fraction, kind, Float)
	for in.fraction < Decimal && !n.fits(in.fraction) {
		in.fraction++
	}
}

// Add shows it a value of a format that has types of its own. Maps count as records.
func (in *Inference) Add(v Value, formats *TimeFormats) error {
	switch kind := v.Kind; {
	case kind == String:
		v.Kind = formats.kindOf(v.text())
	case kind.IsNumber():
		var n numeral
		if n.scan(v.String()) {
			in.addNumber(kind, &n)
		}
	case kind == Map:
		return in.addMembers(v.Items(), formats)
	case kind == Array:
		if in.element == nil {
			in.element = &Inference{}
		}
		for i, item := range v.Items() {
			if err := in.element.Add(item, formats); err != nil {
				return AtIndex(i, err)
			}
		}
	}
	in.seen |= 1 << v.Kind
	return nil
}

func (in *Inference) addMembers(pairs []Value, formats *TimeFormats) error {
	if in.seen |= 1 << Nested; in.names == nil {
		in.names = &Schema{}
	}
	for i, next := 0, 0; i < len(pairs); i += 2 {
		name := pairs[i].text()
		at := in.names.indexNear(name, next)
		if at < 0 {
			// The name would otherwise keep all the text around it in memory.
			if err := in.names.Add(Field{Name: strings.Clone(name), Nullable: true}); err != nil {
				return err
			}
			at, in.fields = len(in.fields), append(in.fields, Inference{})
		}
		if err := in.fields[at].Add(pairs[i+1], formats); err != nil {
			return InField(name, err)
		}
		next = at + 1
	}
	return nil
}

// Schema gives the fields of the records seen, in the order of first sight.
func (in *Inference) Schema() *Schema {
	if in.names == nil {
		return &Schema{}
	}
	for i := range in.fields {
		in.names.Fields[i].Type = in.fields[i].Type()
	}
	return in.names
}

// Type gives the result: a Choice if no one type will do.
func (in *Inference) Type() Type {
	if in.coded {
		return Type{Kind: String}
	}
	var room [4]Type
	options, number := room[:0], in.numberKind()
	for kind := Boolean; kind <= Map; kind++ {
		if kind != number && (kind.IsNumber() || !in.saw(kind)) {
			continue
		}
		t := Type{Kind: kind}
		switch kind {
		case Decimal:
			t.Precision, t.Scale = in.whole+in.scale, in.scale
		case Nested:
			t.Schema = in.Schema()
		case Array:
			t.Element, t.NullElements = new(in.element.Type()), in.element.saw(Null)
		}
		options = append(options, t)
	}
	switch len(options) {
	case 0:
		return Type{Kind: String}
	case 1:
		return options[0]
	}
	return Type{Kind: Choice, Options: append([]Type(nil), options...)}
}

func (in *Inference) numberKind() Kind {
	if in.saw(Float, Double, Decimal) {
		return max(in.fraction, Float)
	}
	for kind := BigInt; kind >= Byte; kind-- {
		if in.saw(kind) {
			return kind
		}
	}
	return Missing
}
