package dto

// DownloadRequest names the content to download by its path in the API.
type DownloadRequest struct {
	Path string `json:"path"`
}

// DownloadTicket stands for the caller's login, in one request.
type DownloadTicket struct {
	Ticket string `json:"ticket"`
}

// TimedEvent is an event's summary, with its time in Unix milliseconds. NiFi's own has
// only a zone's abbreviation, which a client cannot read.
type TimedEvent struct {
	ProvenanceEventDTO
	Millis int64 `json:"millis"`
}

type FoundEvents struct {
	Events []TimedEvent `json:"events"`
	// More says that the search stopped at its limit.
	More bool `json:"more"`
	// OldestMillis is the time of the oldest event that is kept.
	OldestMillis int64    `json:"oldestMillis,omitzero"`
	Errors       []string `json:"errors"`
}

// Trace is a lineage whose nodes are all events.
type Trace struct {
	Events []TimedEvent `json:"events"`
	Links  []TraceLink  `json:"links"`
	Errors []string     `json:"errors"`
}

type TraceLink struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// FlowNeeds is what a flow lacks before all of it can run.
type FlowNeeds struct {
	Name string `json:"name"`
	// Counts has the number of components of each kind, at any depth.
	Counts map[string]int64 `json:"counts"`
	// NeedsGroup says that the flow has variables or a parameter context, which only a group of its own keeps.
	NeedsGroup bool   `json:"needsGroup"`
	Needs      []Need `json:"needs"`
}

type Need struct {
	// Kind is type, unsupported, secret, optional-secret, setting or disabled-service.
	Kind          string `json:"kind"`
	ComponentID   string `json:"componentId"`
	ComponentKind string `json:"componentKind"`
	// Component is its path from the group that was asked about.
	Component string `json:"component"`
	GroupID   string `json:"groupId"`
	// TopID is the component itself, or the group around it, that lies directly in that group.
	TopID string `json:"topId"`
	// Subject is the missing type, or the secret's property.
	Subject string `json:"subject,omitzero"`
	Message string `json:"message"`
}
