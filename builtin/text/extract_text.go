package text

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

type flagProperty struct {
	name, description string
	flag              javaregex.Flags
}

func flagProperties() []flagProperty {
	return []flagProperty{
		{"Enable Canonical Equivalence", "Whether composed and decomposed characters match each other.", javaregex.CanonicalEquivalence},
		{"Enable Case-insensitive Matching", "As (?i): letters match in either case.", javaregex.CaseInsensitive},
		{"Permit Whitespace and Comments in Pattern", "As (?x): spaces and # comments in patterns are skipped.", javaregex.Comments},
		{"Enable DOTALL Mode", "As (?s): a dot matches line endings too.", javaregex.DotAll},
		{"Enable Literal Parsing of the Pattern", "Whether patterns are plain text.", javaregex.Literal},
		{"Enable Multiline Mode", "As (?m): ^ and $ match at every line.", javaregex.Multiline},
		{"Enable Unicode-aware Case Folding", "As (?u): ignoring case goes beyond ASCII.", javaregex.UnicodeCase},
		{"Enable Unicode Predefined Character Classes", `As (?U): \w and its kind go beyond ASCII.`, javaregex.UnicodeCharacterClass},
		{"Enable Unix Lines Mode", "As (?d): only LF ends a line.", javaregex.UnixLines},
	}
}

// ExtractText declares the processor of that name.
func ExtractText() sdk.ProcessorType {
	properties := []sdk.Property{
		charsetProperty(),
		{Name: "Maximum Buffer Size", Kind: sdk.DataSize, Default: "1 MB", Required: true,
			Description: "How much of the content's beginning is searched."},
		{Name: "Maximum Capture Group Length", Kind: sdk.PositiveInteger, Default: "1024",
			Description: "Longer values are cut to this many characters."},
	}
	for _, p := range flagProperties() {
		properties = append(properties, sdk.Property{Name: p.name, Description: p.description, Kind: sdk.Boolean, Default: "false", Required: true})
	}
	return sdk.ProcessorType{New: newExtractor, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ExtractText",
		Bundle:      "nifi-standard-nar",
		Description: "Copies what regular expressions find in the content into attributes.",
		Tags:        []string{"text", "extract", "regex"},
		Properties: append(properties, []sdk.Property{
			{Name: "Include Capture Group 0", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether the whole first match is kept too, as NAME.0."},
			{Name: "Enable Repeating Capture Group", Kind: sdk.Boolean, Default: "false", Required: true,
				EarlierNames: []string{"extract-text-enable-repeating-capture-group", "Enable repeating capture group"},
				Description:  "Whether later matches are kept too. Their groups are numbered on from the first's."},
			{Name: "Enable Named Groups", Kind: sdk.Boolean, Default: "false",
				EarlierNames: []string{"extract-text-enable-named-groups", "Enable named group support"},
				Description:  "Whether groups go to NAME.GROUP, and those of later matches to NAME.GROUP.1 and on. Every group needs a name."},
		}...),
		Dynamic: &sdk.DynamicProperty{
			Name: "An attribute's name", Kind: sdk.AnyText,
			Description: "A regular expression. Its first group goes to NAME, and each group to NAME.1, NAME.2 and so on.",
		},
		Relationships: []sdk.Relationship{
			{Name: matched, Description: "FlowFiles that got an attribute."},
			{Name: unmatched, Description: "FlowFiles in which nothing was found."},
		},
	}}
}

type extractor struct {
	searches                    []search
	searched                    beginning
	maxLength                   int
	groupZero, repeating, named bool
}

type search struct {
	name string
	re   *javaregex.Regexp
}

func newExtractor(c sdk.Config) (sdk.Processor, error) {
	searched, err := newBeginning(c, "Maximum Buffer Size")
	e := &extractor{
		searched: searched, maxLength: c.Get("Maximum Capture Group Length").Int(),
		groupZero: c.Get("Include Capture Group 0").Bool(), repeating: c.Get("Enable Repeating Capture Group").Bool(),
		named: c.Get("Enable Named Groups").Bool(),
	}
	var flags javaregex.Flags
	for _, p := range flagProperties() {
		if c.Get(p.name).Bool() {
			flags |= p.flag
		}
	}
	problems := []error{err}
	for _, value := range c.Dynamic {
		re, err := javaregex.CompileFlags(value.Text, flags)
		switch {
		case err != nil:
			problems = append(problems, sdk.Invalid(value.Name, "%v", err))
		case !e.groupZero && re.NumGroups() == 0 && flags&javaregex.Literal == 0:
			problems = append(problems, sdk.Invalid(value.Name, "needs a capturing group, since group 0 is not included"))
		case e.named && slices.Contains(re.GroupNames()[1:], ""):
			problems = append(problems, sdk.Invalid(value.Name, "has a group without a name, though named groups are enabled"))
		}
		e.searches = append(e.searches, search{value.Name, re})
	}
	return sdk.Each(e.extract), errors.Join(problems...)
}

func (e *extractor) extract(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	var head loan
	defer head.end()
	text, err := e.searched.unmarked(ff, &head)
	if err != nil {
		return "", err
	}
	relationship := unmatched
	set := func(name, value string) {
		ff.Set(name, value)
		relationship = matched
	}
	for _, s := range e.searches {
		earlier := 0
		err := s.re.Each(text, func(m javaregex.Match) bool {
			if e.named {
				e.keepByName(set, s, text, m, earlier)
			} else {
				e.keepByNumber(set, s, text, m, earlier*s.re.NumGroups())
			}
			earlier++
			return e.repeating
		})
		if err != nil {
			return "", fmt.Errorf("property %q: %w", s.name, err)
		}
	}
	return relationship, nil
}

func (e *extractor) keepByNumber(set func(name, value string), s search, text []byte, m javaregex.Match, earlierGroups int) {
	for group := range s.re.NumGroups() + 1 {
		found := m.Group(text, group)
		if len(found) == 0 || group == 0 && (!e.groupZero || earlierGroups > 0) {
			continue
		}
		value, number := e.shorten(found), earlierGroups+group
		set(s.name+"."+strconv.Itoa(number), value)
		if number == 1 {
			set(s.name, value)
		}
	}
}

func (e *extractor) keepByName(set func(name, value string), s search, text []byte, m javaregex.Match, earlierMatches int) {
	suffix := ""
	if earlierMatches > 0 {
		suffix = "." + strconv.Itoa(earlierMatches)
	} else if e.groupZero {
		set(s.name, string(m.Group(text, 0))) // NiFi does not shorten this one
	}
	for i, name := range s.re.GroupNames()[1:] {
		if found := m.Group(text, i+1); len(found) > 0 {
			set(s.name+"."+name+suffix, e.shorten(found))
		}
	}
}

// shorten counts as Java does, but never keeps half a character.
func (e *extractor) shorten(value []byte) string {
	if len(value) <= e.maxLength {
		return string(value)
	}
	end := 0
	for room := e.maxLength; end < len(value); {
		r, size := utf8.DecodeRune(value[end:])
		if room -= utf16.RuneLen(r); room < 0 {
			break
		}
		end += size
	}
	return string(value[:end])
}
