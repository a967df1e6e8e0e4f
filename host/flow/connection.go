package flow

// Connection is a queue between two components.
type Connection struct {
	Component
	// From and To are the IDs of processors, ports or funnels.
	From, To string
	// Relationships is empty when From is not a processor.
	Relationships []string

	// MaxCount and MaxSize are the back pressure thresholds; zero means none.
	MaxCount int64
	MaxSize  string
	// Expiration is the age at which FlowFiles are dropped; zero means never.
	Expiration string
	// Prioritizers are class names, as in [FirstInFirstOut].
	Prioritizers []string
}

// NiFi's prioritizers.
const (
	FirstInFirstOut   = "org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"
	NewestFirst       = "org.apache.nifi.prioritizer.NewestFlowFileFirstPrioritizer"
	OldestFirst       = "org.apache.nifi.prioritizer.OldestFlowFileFirstPrioritizer"
	PriorityAttribute = "org.apache.nifi.prioritizer.PriorityAttributePrioritizer"
)

// NewConnection gives a connection with NiFi's default settings.
func NewConnection(id, from, to string, relationships ...string) *Connection {
	return &Connection{
		Component:     Component{ID: id},
		From:          from,
		To:            to,
		Relationships: relationships,
		MaxCount:      10000,
		MaxSize:       "1 GB",
		Expiration:    "0 sec",
	}
}
