package flow

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Extension is what processors and controller services share.
type Extension struct {
	Component
	// Type is a full class name, its last part, or a plugin's processor name.
	Type    string
	Bundle  Bundle
	Dialect sdk.Dialect
	// Properties are under the names that the file used. A nil value is unset,
	// which differs from empty. A service is referred to by its ID.
	Properties map[string]*string
	// SensitiveProperties and ServiceProperties name the properties known from
	// the file to hold secrets and to refer to services. A type may declare more.
	SensitiveProperties []string
	ServiceProperties   []string

	Annotation    string
	BulletinLevel string
	State         RunState
}

// Bundle is the NiFi archive that a type came from, if the file said.
type Bundle struct{ Group, Artifact, Version string }

// ApacheGroup is the [Bundle] group of NiFi's own archives.
const ApacheGroup = "org.apache.nifi"

// Dialect is the NiFi line that the bundle's version names. Other makers' bundles
// have numbers of their own, and name none.
func (b Bundle) Dialect() (sdk.Dialect, bool) {
	first, _, _ := strings.Cut(b.Version, ".")
	major, err := strconv.Atoi(first)
	switch {
	case b.Group != ApacheGroup || err != nil || major < 1:
		return sdk.NiFi2, false
	case major == 1:
		return sdk.NiFi1, true
	}
	return sdk.NiFi2, true
}

// The NiFi releases that Runnel follows.
const (
	NiFi1Version = "1.28.1"
	NiFi2Version = "2.11.0"
)

// BundleOf gives the bundle that NiFi has a type in, or the zero Bundle.
func BundleOf(d *sdk.Descriptor, dialect sdk.Dialect) Bundle {
	switch {
	case d.Bundle == "":
		return Bundle{}
	case dialect == sdk.NiFi1:
		return Bundle{ApacheGroup, cmp.Or(d.EarlierBundle, d.Bundle), NiFi1Version}
	}
	return Bundle{ApacheGroup, d.Bundle, NiFi2Version}
}

// ShortName is the last part of a class name.
func ShortName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// Service is a controller service, visible in its group and those below.
type Service struct{ Extension }

// Processor is a step of a flow.
type Processor struct {
	Extension
	Strategy Strategy
	// Schedule is a duration or a cron expression; "" is the type's default.
	Schedule        string
	ConcurrentTasks int
	PenaltyDuration string
	YieldDuration   string
	AutoTerminated  []string
	Retry           Retry
	ExecutionNode   ExecutionNode
	// RunDurationMillis is kept for NiFi; Runnel sizes batches itself.
	RunDurationMillis int64
	Style             map[string]string
}

// ExecutionNode says which nodes of a cluster run a processor.
type ExecutionNode string

// The execution nodes.
const (
	AllNodes    ExecutionNode = "ALL"
	PrimaryNode ExecutionNode = "PRIMARY"
)

// Strategy is how a processor is scheduled.
type Strategy string

// The scheduling strategies. An event-driven processor runs whenever it has work.
const (
	TimerDriven Strategy = "TIMER_DRIVEN"
	CronDriven  Strategy = "CRON_DRIVEN"
	EventDriven Strategy = "EVENT_DRIVEN"
)

// Retry makes a processor try a FlowFile again before some relationships get it.
type Retry struct {
	Relationships []string
	Count         int
	Backoff       Backoff
	MaxBackoff    string
}

// Backoff is what waits between retries.
type Backoff string

// NiFi's back-off mechanisms.
const (
	PenalizeFlowFile Backoff = "PENALIZE_FLOWFILE"
	YieldProcessor   Backoff = "YIELD_PROCESSOR"
)

// NewProcessor gives a processor with NiFi's default settings.
func NewProcessor(id, name, typeName string) *Processor {
	return &Processor{
		Extension:       newExtension(id, name, typeName),
		Strategy:        TimerDriven,
		ConcurrentTasks: 1,
		ExecutionNode:   AllNodes,
		PenaltyDuration: "30 sec",
		YieldDuration:   "1 sec",
		Retry:           Retry{Count: 10, Backoff: PenalizeFlowFile, MaxBackoff: "10 mins"},
	}
}

// NewService gives a controller service with NiFi's default settings.
func NewService(id, name, typeName string) *Service {
	return &Service{newExtension(id, name, typeName)}
}

func newExtension(id, name, typeName string) Extension {
	return Extension{
		Component:     Component{ID: id, Name: name},
		Type:          typeName,
		Properties:    map[string]*string{},
		BulletinLevel: "WARN",
		State:         Stopped,
	}
}
