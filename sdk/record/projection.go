package record

// Projection shows records of any schema as those of one. It is for one goroutine.
type Projection struct {
	to, from *Schema
	// sources has, for each field, its index in from, or -1.
	sources []int
}

// NewProjection makes a Projection onto a schema.
func NewProjection(to *Schema) *Projection { return &Projection{to: to} }

// Get gives r's value for field i, by name or alias, or else a default.
func (p *Projection) Get(r *Record, i int) Value {
	if r.Schema == p.to && !r.Values[i].IsNull() {
		return r.Values[i]
	}
	return p.find(r, i)
}

func (p *Projection) find(r *Record, i int) Value {
	if r.Schema != p.from {
		p.bind(r.Schema)
	}
	var v, fallback Value
	field := &p.to.Fields[i]
	if source := p.sources[i]; source >= 0 {
		v, fallback = r.Values[source], r.Schema.Fields[source].Default
	}
	switch {
	case v.IsNull() && !field.Default.IsNull():
		return field.Default
	case v.IsNull() && !fallback.IsNull():
		return fallback
	}
	return v
}

func (p *Projection) bind(from *Schema) {
	p.from, p.sources = from, p.sources[:0]
	for i := range p.to.Fields {
		field := &p.to.Fields[i]
		source := from.indexNear(field.Name, i)
		for j := 0; j < len(field.Aliases) && source < 0; j++ {
			source = from.Index(field.Aliases[j])
		}
		p.sources = append(p.sources, source)
	}
}
