package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

const (
	abiVersion = 1

	maxManifestBytes    = 1 << 20
	maxProcessors       = 100
	maxDeclared         = 200 // properties, relationships, and entries of any other list
	maxDeclaredName     = 200
	maxDescriptionBytes = 16 << 10
	maxTakes            = 10_000
)

var (
	typeName      = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)*$`)
	pluginName    = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,63}$`)
	pluginVersion = regexp.MustCompile(`^\d{1,9}(\.\d{1,9}){0,3}([-+][0-9A-Za-z][0-9A-Za-z.+-]{0,39})?$`)
)

// manifest is what a module says of itself.
type manifest struct {
	ABI        int              `json:"abi"`
	Name       string           `json:"name,omitempty"`
	Version    string           `json:"version,omitempty"`
	Grants     []string         `json:"grants,omitempty"`
	Processors []sdk.Descriptor `json:"processors"`
}

func parseManifest(data []byte) (m manifest, err error) {
	if len(data) == 0 {
		return m, errors.New("the module gave none")
	}
	// The version comes first: it is what explains a newer manifest's unknown fields.
	if err := json.Unmarshal(data, &m); err != nil {
		return m, err
	}
	if m.ABI != abiVersion {
		return m, fmt.Errorf("it is for ABI %d, and this Runnel has ABI %d", m.ABI, abiVersion)
	}
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&m); err != nil {
		return m, err
	}
	if n := len(m.Processors); n == 0 || n > maxProcessors {
		return m, fmt.Errorf("it declares %d processors, and must have from 1 to %d", n, maxProcessors)
	}
	names := map[string]bool{}
	for i := range m.Processors {
		r := review{Descriptor: &m.Processors[i]}
		r.processor()
		if r.names("processor", names, r.Name()); r.err != nil {
			return m, fmt.Errorf("processor %.80q: %w", r.Type, r.err)
		}
	}
	return m, m.checkPlugin()
}

func (m *manifest) checkPlugin() error {
	var r review
	r.require(m.Name == "" || pluginName.MatchString(m.Name),
		"its name %.80q must be up to 64 small letters, digits and hyphens, and not start with a hyphen", m.Name)
	r.require(m.Version == "" || pluginVersion.MatchString(m.Version), "its version %.80q must be like 1.2.0 or 1.2.0-rc.1", m.Version)
	if r.names("grant", map[string]bool{}, m.Grants...); r.err != nil {
		return r.err
	}
	grants, err := grant.Parse(m.Grants...)
	for i, g := range grants {
		r.require(slices.ContainsFunc(m.Processors, func(d sdk.Descriptor) bool { return slices.Contains(d.Needs, g.Kind) }),
			"it suggests the grant %q, and no processor needs %q", m.Grants[i], g.Kind)
	}
	return errors.Join(err, r.err)
}

// review keeps the first fault in a descriptor.
type review struct {
	*sdk.Descriptor
	err error
}

func (r *review) require(ok bool, format string, args ...any) {
	if !ok && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *review) processor() {
	r.require(len(r.Type) <= maxDeclaredName && typeName.MatchString(r.Type), "its type must be words of letters, digits and _, joined by dots")
	r.require(!strings.HasPrefix(strings.ToLower(r.Type), "org.apache.nifi."), "a plugin may not take a NiFi class name")
	r.require(len(r.EarlierTypes) == 0 && r.Bundle+r.EarlierBundle == "", "a plugin may not declare earlier types or a bundle")
	r.require(!r.Listener, "a plugin may not be a listener")
	for _, kind := range r.Needs {
		r.require(kind == sdk.Connect || kind == sdk.Environment, "a plugin may need only grants of the kinds connect and env, not %.80q", kind)
	}
	r.require(slices.Contains([]sdk.Input{sdk.InputRequired, sdk.InputAllowed, sdk.InputForbidden}, r.Input), "its input %.80q is unknown", r.Input)
	r.require(r.Takes >= sdk.AnyNumber && r.Takes <= maxTakes, "it may take at most %d FlowFiles in a trigger", maxTakes)
	if r.Schedule != "" {
		_, err := units.ParseDuration(r.Schedule)
		r.require(err == nil, "its schedule %.80q is not a duration", r.Schedule)
	}
	r.texts(r.Description, r.Schedule)
	r.names("tag", map[string]bool{}, r.Tags...)

	properties, relationships, written := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i := range r.Properties {
		r.names("property", properties, append([]string{r.Properties[i].Name}, r.Properties[i].EarlierNames...)...)
		r.property(&r.Properties[i])
	}
	for _, relationship := range r.Relationships {
		r.names("relationship", relationships, append([]string{relationship.Name}, relationship.EarlierNames...)...)
		r.texts(relationship.Description)
		r.conditions(relationship.When, new(int))
	}
	for _, attribute := range r.Writes {
		r.names("attribute", written, attribute.Name)
		r.texts(attribute.Description)
	}
	if d := r.Dynamic; d != nil {
		r.texts(d.Name, d.Description)
		r.value(d.Kind, d.Expressions)
		r.conditions(d.RoutesWhen, new(int))
	}
}

func (r *review) property(p *sdk.Property) {
	r.require(p.Service == "", "a plugin may not use controller services")
	r.texts(p.Description, p.Default, p.NiFi1Default, p.Unsupported)
	r.value(p.Kind, p.Expressions)
	r.conditions(p.When, new(int))
	allowed := map[string]bool{}
	for _, choice := range p.Allowed {
		r.names("allowed value", allowed, append([]string{choice.Value}, choice.Aliases...)...)
		r.texts(choice.Description)
	}
}

func (r *review) value(kind sdk.Kind, scope sdk.ExpressionScope) {
	r.require(slices.Contains([]sdk.Kind{
		sdk.Text, sdk.AnyText, sdk.Boolean, sdk.Integer, sdk.NonNegativeInteger, sdk.PositiveInteger,
		sdk.Port, sdk.Duration, sdk.DataSize, sdk.Regex, sdk.Charset, sdk.Predicate,
	}, kind), "the kind %.80q is unknown", kind)
	r.require(slices.Contains([]sdk.ExpressionScope{sdk.NoExpressions, sdk.EnvironmentScope, sdk.FlowFileScope}, scope),
		"the expression scope %.80q is unknown", scope)
}

// conditions follows them as the planner will. Counting the steps catches a
// circle, and also a lattice that would take exponential time.
func (r *review) conditions(conditions []sdk.Condition, steps *int) {
	for _, c := range conditions {
		*steps++
		r.require(*steps <= maxDeclared, "its conditions form a circle, or rest on more than %d others", maxDeclared)
		i := slices.IndexFunc(r.Properties, func(p sdk.Property) bool { return p.Name == c.Property })
		r.require(i >= 0, "a condition names the unknown property %.80q", c.Property)
		r.require(len(c.Values) <= maxDeclared, "a condition has more than %d values", maxDeclared)
		if r.err != nil {
			return
		}
		r.texts(c.Values...)
		r.conditions(r.Properties[i].When, steps)
	}
}

// names checks names, and adds them to those that are taken.
func (r *review) names(of string, taken map[string]bool, names ...string) {
	for _, name := range names {
		r.require(name != "" && len(name) <= maxDeclaredName && !strings.ContainsFunc(name, isControl),
			"the %s name %.80q must be 1 to %d bytes, without control characters", of, name, maxDeclaredName)
		r.require(!taken[name], "the %s %.80q is declared twice", of, name)
		taken[name] = true
		r.require(len(taken) <= maxDeclared, "it has more than %d %s names", maxDeclared, of)
	}
}

// texts checks what will be shown to people, on terminals too.
func (r *review) texts(texts ...string) {
	for _, text := range texts {
		r.require(len(text) <= maxDescriptionBytes, "the text %.80q is over the limit of %s", text, sizeText(maxDescriptionBytes))
		r.require(!strings.ContainsFunc(text, func(c rune) bool { return isControl(c) && c != '\n' && c != '\r' && c != '\t' }),
			"the text %.80q has control characters", text)
	}
}
