package sdk

// Property declares one setting. The host checks all that is declared here
// before it calls New.
type Property struct {
	// Name is the one in the newest NiFi. Flows may use any of EarlierNames.
	Name         string   `json:"name"`
	EarlierNames []string `json:"earlierNames,omitempty"`
	Description  string   `json:"description,omitempty"`

	Kind Kind `json:"kind,omitempty"`
	// Allowed lists the only values, when there is such a list.
	Allowed []Choice `json:"allowed,omitempty"`
	// Service names the API of the controller service that the value refers to.
	Service string `json:"service,omitempty"`

	// Default applies when the flow gives no value; "" means no default.
	Default string `json:"default,omitempty"`
	// NiFi1Default replaces Default in the [NiFi1] dialect.
	NiFi1Default string `json:"nifi1Default,omitempty"`

	Required    bool            `json:"required,omitempty"`
	Sensitive   bool            `json:"sensitive,omitempty"`
	Expressions ExpressionScope `json:"expressions,omitempty"`
	// Lazy keeps the host from evaluating an [EnvironmentScope] value before the
	// processor does, for values that may differ each time, such as nextInt().
	Lazy bool `json:"lazy,omitempty"`
	// When makes it count only while all these conditions hold. Otherwise it is
	// not checked, and has its default.
	When []Condition `json:"when,omitempty"`

	// Unsupported is why Runnel cannot honour any value but the default.
	Unsupported string `json:"unsupported,omitempty"`
	// Ignored marks JVM tuning, which is accepted and has no effect.
	Ignored bool `json:"ignored,omitempty"`
}

// Names gives its name, and then the earlier ones.
func (p *Property) Names() []string { return append([]string{p.Name}, p.EarlierNames...) }

// DynamicProperty declares the properties that users add by name.
type DynamicProperty struct {
	// Name and Description say what the name and the value stand for.
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`

	Kind        Kind            `json:"kind,omitempty"`
	Expressions ExpressionScope `json:"expressions,omitempty"`
	Lazy        bool            `json:"lazy,omitempty"`
	// MayBeSensitive lets users mark one as a secret.
	MayBeSensitive bool `json:"mayBeSensitive,omitempty"`
	// Routes gives each one a relationship of its name, while RoutesWhen holds.
	Routes     bool        `json:"routes,omitempty"`
	RoutesWhen []Condition `json:"routesWhen,omitempty"`
}

// Named declares one of them, which the user may have marked as sensitive.
func (d *DynamicProperty) Named(name string, marked bool) Property {
	return Property{
		Name: name, Description: d.Description, Kind: d.Kind, Expressions: d.Expressions, Lazy: d.Lazy, Sensitive: marked && d.MayBeSensitive,
	}
}

// Kind is the form that a property's value must have.
type Kind string

// The kinds of value. Only [AnyText] may be empty.
const (
	Text               Kind = ""
	AnyText            Kind = "any-text"
	Boolean            Kind = "boolean"
	Integer            Kind = "integer"
	NonNegativeInteger Kind = "non-negative-integer"
	PositiveInteger    Kind = "positive-integer"
	Port               Kind = "port"
	Duration           Kind = "duration"
	DataSize           Kind = "data-size"
	Regex              Kind = "regex"
	Charset            Kind = "charset"
	// Predicate is exactly one expression, which gives true or false.
	Predicate Kind = "predicate"
)

// ExpressionScope says what a property's expressions can read.
type ExpressionScope string

// The expression scopes, under NiFi's names.
const (
	NoExpressions    ExpressionScope = ""
	EnvironmentScope ExpressionScope = "ENVIRONMENT"
	FlowFileScope    ExpressionScope = "FLOWFILE_ATTRIBUTES"
)

// Choice is one allowed value.
type Choice struct {
	Value string `json:"value"`
	// Aliases are other spellings, which a processor sees as Value.
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
}

// Choices lists allowed values that need no description.
func Choices(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].Value = value
	}
	return choices
}

// Condition holds when a property has one of the Values or, if there are none,
// any value.
type Condition struct {
	Property string   `json:"property"`
	Values   []string `json:"values,omitempty"`
}

// If is the single [Condition] that property has one of the values.
func If(property string, values ...string) []Condition {
	return []Condition{{Property: property, Values: values}}
}
