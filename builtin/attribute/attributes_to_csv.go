package attribute

import (
	"context"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	csvData   = "CSVData"
	csvSchema = "CSVSchema"
	// csvSpecial makes a value need quotes.
	csvSpecial = ",\"\r\n"
)

// ToCSV declares AttributesToCSV.
func ToCSV() sdk.ProcessorType {
	flag := func(name, earlier, initial, description string) sdk.Property {
		return sdk.Property{Name: name, EarlierNames: []string{earlier}, Kind: sdk.Boolean, Default: initial, Required: true, Description: description}
	}
	return sdk.ProcessorType{New: newCSVConverter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.AttributesToCSV",
		Bundle:      "nifi-standard-nar",
		Description: "Writes attributes as a row of CSV, to an attribute or as the content.",
		Tags:        []string{"attributes", "csv"},
		Properties: []sdk.Property{
			{Name: "Attribute List", EarlierNames: []string{"attribute-list"}, Expressions: sdk.FlowFileScope,
				Description: "The names to write, as a row of CSV. Without this or a pattern, all are written."},
			{Name: "Attributes Regular Expression", EarlierNames: []string{"attributes-regex"}, Kind: sdk.Regex, Expressions: sdk.FlowFileScope,
				Description: "Attributes whose names match are written after those."},
			{Name: "Destination", EarlierNames: []string{"destination"}, Default: toAttribute, Required: true,
				Allowed: sdk.Choices(toAttribute, toContent), Description: "Where the row goes."},
			flag("Include Core Attributes", "include-core-attributes", "true", "Whether uuid, filename, path, mime.type and the like are written, though not listed."),
			flag("Null Value", "null-value", "false", "Whether a listed attribute that is missing or empty is written as null."),
			flag("Include Schema", "include-schema", "false", "Whether the names are written too, as a header or to "+csvSchema+"."),
		},
		Relationships: conversionRelationships(),
		Writes: []sdk.Attribute{
			{Name: csvData, Description: "The values, if they go to an attribute."},
			{Name: csvSchema, Description: "Their names, if Include Schema is set."},
			{Name: mimeType, Description: "text/csv, if they go to the content."},
		},
	}}
}

type csvConverter struct {
	list sdk.Value
	// listed is the list, if it holds no expression.
	listed                       []string
	matching                     *pattern.Property
	core, nulls, schema, content bool
}

func newCSVConverter(c sdk.Config) (_ sdk.Processor, err error) {
	p := &csvConverter{
		list: c.Get("Attribute List"), listed: splitRow(c.Get("Attribute List").Text), content: c.Get("Destination").Text == toContent,
		core: c.Get("Include Core Attributes").Bool(), nulls: c.Get("Null Value").Bool(), schema: c.Get("Include Schema").Bool(),
	}
	if value := c.Get("Attributes Regular Expression"); value.IsSet {
		p.matching, err = pattern.New(value, nil)
	}
	return sdk.Each(p.process), err
}

// splitRow splits at each comma that has an even number of quotes after it.
func splitRow(list string) (names []string) {
	if strings.TrimSpace(list) == "" {
		return nil
	}
	list = strings.TrimRight(list, ",")
	quotes, start := strings.Count(list, `"`), 0
	for i := 0; list != "" && i <= len(list); i++ {
		if i == len(list) || list[i] == ',' && quotes%2 == 0 {
			name := strings.TrimSpace(list[start:i])
			if last := len(name) - 1; last > 0 && name[0] == '"' && name[last] == '"' {
				name = strings.ReplaceAll(name[1:last], `""`, `"`)
			}
			names, start = append(names, name), i+1
		} else if list[i] == '"' {
			quotes--
		}
	}
	return distinct(names)
}

func (p *csvConverter) columns(ff sdk.FlowFile) (columns []selected, err error) {
	listed := p.listed
	if p.list.Expression != nil {
		list, err := p.list.Eval(ff)
		if err != nil {
			return nil, err
		}
		listed = splitRow(list)
	}
	var matching *javaregex.Regexp
	if p.matching != nil {
		if matching, err = p.matching.For(ff); err != nil {
			return nil, err
		}
	}
	if columns, err = selectAttributes(make([]selected, 0, 16), ff, listed, matching); err != nil {
		return nil, err
	}
	if p.core {
		for _, name := range coreAttributes {
			if value, exists := ff.Lookup(name); exists && !slices.ContainsFunc(columns, func(c selected) bool { return c.name == name }) {
				columns = append(columns, selected{name, value, true})
			}
		}
	} else {
		columns = slices.DeleteFunc(columns, func(c selected) bool { return isCore(c.name) && !slices.Contains(listed, c.name) })
	}
	for i, c := range columns {
		if !p.nulls || c.value != "" {
			continue
		}
		// NiFi leaves empty what its pattern matches, core attributes aside.
		matched := false
		if matching != nil && c.exists {
			matched, _ = matching.Matches(c.name) // it has been tried on this name
		}
		if i < len(listed) && !matched || p.core && isCore(c.name) {
			columns[i].value = "null"
		}
	}
	return columns, nil
}

func (p *csvConverter) process(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	columns, err := p.columns(ff)
	if err != nil {
		return "", err
	}
	out := make([]byte, 0, 256)
	if p.schema {
		if out = appendRow(out, columns, func(c selected) string { return c.name }); p.content {
			out = append(out, '\n')
		} else {
			ff.Set(csvSchema, string(out))
			out = out[:0]
		}
	}
	if out = appendRow(out, columns, func(c selected) string { return c.value }); !p.content {
		ff.Set(csvData, string(out))
		return sdk.Success, nil
	}
	ff.Set(mimeType, "text/csv")
	return sdk.Success, ff.SetBytes(out)
}

func appendRow(out []byte, columns []selected, part func(selected) string) []byte {
	for i, column := range columns {
		if i > 0 {
			out = append(out, ',')
		}
		text := part(column)
		if strings.ContainsAny(text, csvSpecial) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		out = append(out, text...)
	}
	return out
}
