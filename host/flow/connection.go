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
	LoadBalance  LoadBalance

	// Bends are the corners of its line; its label sits at Bends[LabelIndex].
	Bends      []Position
	LabelIndex int
	ZIndex     int64
}

// LoadBalance says how a connection spreads FlowFiles over a cluster.
type LoadBalance struct {
	Strategy BalanceStrategy
	// Attribute is what [PartitionByAttribute] reads.
	Attribute   string
	Compression BalanceCompression
}

// BalanceStrategy picks the node that a FlowFile goes to.
type BalanceStrategy string

// NiFi's load-balancing strategies.
const (
	DoNotLoadBalance     BalanceStrategy = "DO_NOT_LOAD_BALANCE"
	PartitionByAttribute BalanceStrategy = "PARTITION_BY_ATTRIBUTE"
	RoundRobin           BalanceStrategy = "ROUND_ROBIN"
	SingleNode           BalanceStrategy = "SINGLE_NODE"
)

// BalanceCompression is what is compressed on the way to another node.
type BalanceCompression string

// NiFi's kinds of load-balancing compression.
const (
	DoNotCompress      BalanceCompression = "DO_NOT_COMPRESS"
	CompressAttributes BalanceCompression = "COMPRESS_ATTRIBUTES_ONLY"
	CompressAll        BalanceCompression = "COMPRESS_ATTRIBUTES_AND_CONTENT"
)

const (
	defaultMaxCount   = 10000
	defaultMaxSize    = "1 GB"
	defaultExpiration = "0 sec"
)

// NiFi's prioritizers.
const (
	FirstInFirstOut   = "org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"
	NewestFirst       = "org.apache.nifi.prioritizer.NewestFlowFileFirstPrioritizer"
	OldestFirst       = "org.apache.nifi.prioritizer.OldestFlowFileFirstPrioritizer"
	PriorityAttribute = "org.apache.nifi.prioritizer.PriorityAttributePrioritizer"
)

// Prioritizers lists NiFi's prioritizers.
func Prioritizers() []string {
	return []string{FirstInFirstOut, NewestFirst, OldestFirst, PriorityAttribute}
}

// NewConnection gives a connection with NiFi's default settings.
func NewConnection(id, from, to string, relationships ...string) *Connection {
	return &Connection{
		Component:     Component{ID: id},
		From:          from,
		To:            to,
		Relationships: relationships,
		MaxCount:      defaultMaxCount,
		MaxSize:       defaultMaxSize,
		Expiration:    defaultExpiration,
		LoadBalance:   LoadBalance{Strategy: DoNotLoadBalance, Compression: DoNotCompress},
	}
}
