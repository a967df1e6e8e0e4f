package sdk

import (
	"slices"
	"strings"
)

// Descriptor declares a processor or service. Validation, the reference page
// and a plugin's manifest all come from it.
type Descriptor struct {
	// Type is NiFi's full class name, or a plugin's processor name.
	Type string `json:"type"`
	// EarlierTypes are the other class names that NiFi has used for it, those of 1.x among them.
	EarlierTypes []string `json:"earlierTypes,omitempty"`
	// Bundle is the NiFi archive that holds the class, such as
	// nifi-standard-nar, which a flow exported to NiFi must name.
	Bundle string `json:"bundle,omitempty"`
	// EarlierBundle is the archive in 1.x, if that is another.
	EarlierBundle string   `json:"earlierBundle,omitempty"`
	Description   string   `json:"description,omitempty"`
	Tags          []string `json:"tags,omitempty"`

	Properties []Property `json:"properties,omitempty"`
	// Dynamic describes the properties that users may add; nil allows none.
	Dynamic       *DynamicProperty `json:"dynamic,omitempty"`
	Relationships []Relationship   `json:"relationships,omitempty"`
	Writes        []Attribute      `json:"writes,omitempty"`
	// Numbered names a property that says how many more relationships there are: "1", "2" and so on.
	Numbered string `json:"numbered,omitempty"`
	// Chooses triggers it while any relationship has room, and not only while all have. See [Session.HasRoom].
	Chooses bool `json:"chooses,omitempty"`

	Input Input `json:"input,omitempty"`
	// Takes is how many FlowFiles NiFi's processor takes in one trigger: the
	// batch size under a Run Schedule. Zero means one; see also [AnyNumber].
	Takes int `json:"takes,omitempty"`
	// Schedule is the Run Schedule when a flow gives none; "" means "0 sec".
	Schedule string `json:"schedule,omitempty"`
	// Serial limits it to one Trigger at a time.
	Serial bool `json:"serial,omitempty"`
	// WhenEmpty triggers it even while its queues are empty.
	WhenEmpty bool `json:"whenEmpty,omitempty"`
	// Listener means that its data comes through [Host.Transact]. It is never
	// triggered.
	Listener bool `json:"listener,omitempty"`
	// Effects means that it changes something outside the flow. It is given
	// only FlowFiles that are synced to disk, and the ones it fails are penalized.
	// A service passes this on to the processors that use it.
	Effects bool `json:"effects,omitempty"`
	// Needs lists the kinds of access that it asks of its [Env].
	Needs []Grant `json:"needs,omitempty"`
}

// MaxNumbered is the most relationships that [Descriptor.Numbered] makes.
const MaxNumbered = 10_000

// AnyNumber as [Descriptor.Takes] leaves the number to the processor.
const AnyNumber = -1

// Name is the last part of the Type.
func (d *Descriptor) Name() string { return d.Type[strings.LastIndexByte(d.Type, '.')+1:] }

// Property finds a declared property by any of its names, or gives nil.
func (d *Descriptor) Property(name string) *Property {
	for i := range d.Properties {
		if p := &d.Properties[i]; p.Name == name || slices.Contains(p.EarlierNames, name) {
			return p
		}
	}
	return nil
}

// Input says whether a processor has incoming connections.
type Input string

// The input requirements.
const (
	InputRequired  Input = ""
	InputAllowed   Input = "allowed"
	InputForbidden Input = "forbidden"
)

// The relationships that most processors have.
const (
	Success = "success"
	Failure = "failure"
)

// Relationship is a named way out of a processor.
type Relationship struct {
	Name         string   `json:"name"`
	EarlierNames []string `json:"earlierNames,omitempty"`
	Description  string   `json:"description,omitempty"`
	// When makes it exist only while all these conditions hold.
	When []Condition `json:"when,omitempty"`
	// Waits marks a way that is meant to lead back. The host parks a FlowFile that is sent there
	// unchanged, for a second or, if it leads straight back, for as long as that lasts.
	Waits bool `json:"waits,omitempty"`
	// AutoTerminated means that it needs no connection.
	AutoTerminated bool `json:"autoTerminated,omitempty"`
}

// Attribute documents an attribute that a processor writes.
type Attribute struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}
