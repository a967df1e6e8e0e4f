package api

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

const (
	maxTerms      = 100
	maxTermLength = 4096
)

// searchField is one of NiFi's, which is named by its ID or by its field.
type searchField struct {
	id, field, label string
	of               func(*call, *history.Event) string
}

func searchFields() []searchField {
	return []searchField{
		{"EventType", "eventType", "Event Type", func(_ *call, e *history.Event) string { return string(e.Type) }},
		{"FlowFileUUID", sdk.UUID, "FlowFile UUID", attributeField(sdk.UUID)},
		{"Filename", sdk.Filename, "Filename", attributeField(sdk.Filename)},
		{"ProcessorID", "processorId", "Component ID", func(c *call, e *history.Event) string { return c.idOf(e.Component) }},
		{"Relationship", "relationship", "Relationship", func(_ *call, e *history.Event) string { return e.Relationship }},
		{"TransitURI", "transitUri", "Transit URI", func(_ *call, e *history.Event) string { return e.TransitURI }},
		{"Details", "details", "Details", func(_ *call, e *history.Event) string { return e.Details }},
	}
}

func attributeField(name string) func(*call, *history.Event) string {
	return func(c *call, e *history.Event) string {
		value, _ := c.live.Store.IDs.Lookup(&e.FlowFile, name)
		return value
	}
}

func searchOptions(c *call) (out dto.ProvenanceOptionsEntity, err error) {
	out.ProvenanceOptions.SearchableFields = each(c, searchFields(), func(_ *call, f searchField) dto.ProvenanceSearchableFieldDTO {
		return dto.ProvenanceSearchableFieldDTO{ID: f.id, Field: f.field, Label: f.label, Type: "STRING"}
	})
	return out, nil
}

// fieldNamed takes any other name for an attribute's.
func fieldNamed(name string) searchField {
	fields := searchFields()
	if i := slices.IndexFunc(fields, func(f searchField) bool { return f.id == name || f.field == name }); i >= 0 {
		return fields[i]
	}
	return searchField{field: name, of: attributeField(name)}
}

// wildcard matches in any case, with * and ? as in NiFi.
func wildcard(text string) *regexp.Regexp {
	return regexp.MustCompile("(?is)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(text)) + "$")
}

func (c *call) provenanceQuery(in *dto.ProvenanceRequestDTO) (q history.Query, err error) {
	q.Limit = int(in.MaxResults)
	if q.From, err = parseTime("startDate", in.StartDate); err != nil {
		return q, err
	}
	if q.To, err = parseTime("endDate", in.EndDate); err != nil {
		return q, err
	}
	smallest, badMinimum := units.ParseSize(cmp.Or(in.MinimumFileSize, "0 B"))
	largest, badMaximum := int64(math.MaxInt64), error(nil)
	if in.MaximumFileSize != "" {
		largest, badMaximum = units.ParseSize(in.MaximumFileSize)
	}
	if err := cmp.Or(badMinimum, badMaximum); err != nil {
		return q, refusal.Invalid.Wrap(err)
	}
	tests := []func(*history.Event) bool{func(e *history.Event) bool { return smallest <= e.Content.Size && e.Content.Size <= largest }}
	for name, term := range in.SearchTerms {
		if len(in.SearchTerms) > maxTerms || len(term.Value) > maxTermLength {
			return q, refusal.Invalid.Errorf("A search may have %d terms of %d bytes at most.", maxTerms, maxTermLength)
		}
		field, pattern := fieldNamed(name), wildcard(term.Value)
		if term.Value != "" && (term.Inverse || !c.narrow(&q, field, term.Value)) {
			tests = append(tests, func(e *history.Event) bool { return pattern.MatchString(field.of(c, e)) != term.Inverse })
		}
	}
	q.Match = func(e *history.Event) bool {
		return !slices.ContainsFunc(tests, func(passes func(*history.Event) bool) bool { return !passes(e) })
	}
	return q, nil
}

// narrow lets the index skip what cannot match a term, and says whether that settles it.
func (c *call) narrow(q *history.Query, field searchField, value string) (settled bool) {
	exact := !strings.ContainsAny(value, "*?")
	id, _ := c.live.Store.IDs.Find(strings.ToLower(value))
	switch {
	case field.field == sdk.UUID:
		if settled = exact && q.FlowFiles == nil; settled {
			q.FlowFiles, q.ChildrenOf = []uint64{id}, []uint64{id}
		}
	case field.id == "ProcessorID" && exact:
		q.Components = c.live.Engine.NumbersOf(value)
	case field.id == "EventType" && exact:
		q.Kinds = record.KindOf(sdk.EventType(strings.ToUpper(value)))
	case field.id == "" || field.id == "Filename" || field.id == "TransitURI":
		var longest string
		for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '*' || r == '?' || r > unicode.MaxASCII }) {
			if len(run) > len(longest) {
				longest = run
			}
		}
		// The filename and the path are not stored until they are set.
		mayBeUnset := field.field == sdk.Filename && !exact && strings.Trim(strings.ToLower(longest), "0123456789abcdef-") == "" ||
			field.field == sdk.Path && strings.Trim(longest, flowfile.DefaultPath) == ""
		if len(longest) > len(q.Text) && !mayBeUnset {
			q.Text, q.TextImpliedBy = longest, id
		}
	}
	return settled
}
