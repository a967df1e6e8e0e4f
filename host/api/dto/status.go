package dto

// Flow is what went in and out in five minutes.
type Flow struct {
	FlowFilesIn  int64  `json:"flowFilesIn"`
	BytesIn      int64  `json:"bytesIn"`
	Input        string `json:"input"`
	FlowFilesOut int64  `json:"flowFilesOut"`
	BytesOut     int64  `json:"bytesOut"`
	Output       string `json:"output"`
}

// Queued is what waits now.
type Queued struct {
	FlowFilesQueued int64  `json:"flowFilesQueued"`
	BytesQueued     int64  `json:"bytesQueued"`
	Queued          string `json:"queued"`
	QueuedCount     string `json:"queuedCount"`
	QueuedSize      string `json:"queuedSize"`
}

// Work is what processors did in five minutes.
type Work struct {
	BytesRead             int64  `json:"bytesRead"`
	Read                  string `json:"read"`
	BytesWritten          int64  `json:"bytesWritten"`
	Written               string `json:"written"`
	ActiveThreadCount     int64  `json:"activeThreadCount"`
	TerminatedThreadCount int64  `json:"terminatedThreadCount"`
}

// Named is a component's place and name.
type Named struct {
	ID      string `json:"id"`
	GroupID string `json:"groupId"`
	Name    string `json:"name"`
}

// Ends is what a connection joins.
type Ends struct {
	SourceID        string `json:"sourceId"`
	SourceName      string `json:"sourceName"`
	DestinationID   string `json:"destinationId"`
	DestinationName string `json:"destinationName"`
}

type ProcessorStatusEntity struct {
	CanRead         bool                `json:"canRead"`
	ProcessorStatus *ProcessorStatusDTO `json:"processorStatus,omitzero"`
}

type ProcessorStatusDTO struct {
	Named
	Type               string                     `json:"type"`
	RunStatus          string                     `json:"runStatus"`
	StatsLastRefreshed string                     `json:"statsLastRefreshed"`
	AggregateSnapshot  ProcessorStatusSnapshotDTO `json:"aggregateSnapshot"`
}

type ProcessorStatusSnapshotDTO struct {
	Named
	Flow
	Work
	Type               string `json:"type"`
	RunStatus          string `json:"runStatus"`
	ExecutionNode      string `json:"executionNode,omitzero"`
	TaskCount          int64  `json:"taskCount"`
	Tasks              string `json:"tasks"`
	TasksDurationNanos int64  `json:"tasksDurationNanos"`
	TasksDuration      string `json:"tasksDuration"`
}

type ProcessorStatusSnapshotEntity struct {
	ID                      string                     `json:"id"`
	CanRead                 bool                       `json:"canRead"`
	ProcessorStatusSnapshot ProcessorStatusSnapshotDTO `json:"processorStatusSnapshot"`
}

type ConnectionStatusEntity struct {
	CanRead          bool                 `json:"canRead"`
	ConnectionStatus *ConnectionStatusDTO `json:"connectionStatus,omitzero"`
}

type ConnectionStatusDTO struct {
	Named
	Ends
	StatsLastRefreshed string                      `json:"statsLastRefreshed"`
	AggregateSnapshot  ConnectionStatusSnapshotDTO `json:"aggregateSnapshot"`
}

type ConnectionStatusSnapshotDTO struct {
	Named
	Ends
	Flow
	Queued
	PercentUseCount int64 `json:"percentUseCount"`
	PercentUseBytes int64 `json:"percentUseBytes"`
}

type ConnectionStatusSnapshotEntity struct {
	ID                       string                      `json:"id"`
	CanRead                  bool                        `json:"canRead"`
	ConnectionStatusSnapshot ConnectionStatusSnapshotDTO `json:"connectionStatusSnapshot"`
}

type PortStatusEntity struct {
	CanRead    bool           `json:"canRead"`
	PortStatus *PortStatusDTO `json:"portStatus,omitzero"`
}

type PortStatusDTO struct {
	Named
	RunStatus          string                `json:"runStatus"`
	StatsLastRefreshed string                `json:"statsLastRefreshed"`
	AggregateSnapshot  PortStatusSnapshotDTO `json:"aggregateSnapshot"`
}

type PortStatusSnapshotDTO struct {
	Named
	Flow
	RunStatus         string `json:"runStatus"`
	ActiveThreadCount int64  `json:"activeThreadCount"`
}

type PortStatusSnapshotEntity struct {
	ID                 string                `json:"id"`
	CanRead            bool                  `json:"canRead"`
	PortStatusSnapshot PortStatusSnapshotDTO `json:"portStatusSnapshot"`
}

type ProcessGroupStatusEntity struct {
	CanRead            bool                   `json:"canRead"`
	ProcessGroupStatus *ProcessGroupStatusDTO `json:"processGroupStatus,omitzero"`
}

type ProcessGroupStatusDTO struct {
	ID                 string                        `json:"id"`
	Name               string                        `json:"name"`
	StatsLastRefreshed string                        `json:"statsLastRefreshed"`
	AggregateSnapshot  ProcessGroupStatusSnapshotDTO `json:"aggregateSnapshot"`
}

type ProcessGroupStatusSnapshotDTO struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Flow
	Queued
	Work
	VersionedFlowState          string                             `json:"versionedFlowState,omitzero"`
	FlowFilesReceived           int64                              `json:"flowFilesReceived"`
	BytesReceived               int64                              `json:"bytesReceived"`
	Received                    string                             `json:"received"`
	FlowFilesSent               int64                              `json:"flowFilesSent"`
	BytesSent                   int64                              `json:"bytesSent"`
	Sent                        string                             `json:"sent"`
	FlowFilesTransferred        int64                              `json:"flowFilesTransferred"`
	BytesTransferred            int64                              `json:"bytesTransferred"`
	Transferred                 string                             `json:"transferred"`
	ProcessingNanos             int64                              `json:"processingNanos"`
	ProcessorStatusSnapshots    []ProcessorStatusSnapshotEntity    `json:"processorStatusSnapshots,omitzero"`
	ConnectionStatusSnapshots   []ConnectionStatusSnapshotEntity   `json:"connectionStatusSnapshots,omitzero"`
	InputPortStatusSnapshots    []PortStatusSnapshotEntity         `json:"inputPortStatusSnapshots,omitzero"`
	OutputPortStatusSnapshots   []PortStatusSnapshotEntity         `json:"outputPortStatusSnapshots,omitzero"`
	ProcessGroupStatusSnapshots []ProcessGroupStatusSnapshotEntity `json:"processGroupStatusSnapshots,omitzero"`
}

type ProcessGroupStatusSnapshotEntity struct {
	ID                         string                        `json:"id"`
	CanRead                    bool                          `json:"canRead"`
	ProcessGroupStatusSnapshot ProcessGroupStatusSnapshotDTO `json:"processGroupStatusSnapshot"`
}

type ControllerStatusEntity struct {
	ControllerStatus ControllerStatusDTO `json:"controllerStatus"`
}

type ControllerStatusDTO struct {
	Counts
	ActiveThreadCount     int64  `json:"activeThreadCount"`
	TerminatedThreadCount int64  `json:"terminatedThreadCount"`
	FlowFilesQueued       int64  `json:"flowFilesQueued"`
	BytesQueued           int64  `json:"bytesQueued"`
	Queued                string `json:"queued"`
}

type StatusHistoryEntity struct {
	CanRead       bool             `json:"canRead"`
	StatusHistory StatusHistoryDTO `json:"statusHistory"`
}

type StatusHistoryDTO struct {
	Generated          string                `json:"generated"`
	ComponentDetails   map[string]string     `json:"componentDetails"`
	FieldDescriptors   []StatusDescriptorDTO `json:"fieldDescriptors"`
	AggregateSnapshots []StatusSnapshotDTO   `json:"aggregateSnapshots"`
}

type StatusDescriptorDTO struct {
	Field       string `json:"field"`
	Label       string `json:"label"`
	Description string `json:"description"`
	Formatter   string `json:"formatter"`
}

// StatusSnapshotDTO has its time in Unix milliseconds, as NiFi sends it.
type StatusSnapshotDTO struct {
	Timestamp     int64            `json:"timestamp"`
	StatusMetrics map[string]int64 `json:"statusMetrics"`
}

type CountersEntity struct {
	Counters CountersDTO `json:"counters"`
}

type CountersDTO struct {
	AggregateSnapshot CountersSnapshotDTO `json:"aggregateSnapshot"`
}

type CountersSnapshotDTO struct {
	Generated string       `json:"generated"`
	Counters  []CounterDTO `json:"counters"`
}

type CounterEntity struct {
	Counter CounterDTO `json:"counter"`
}

type CounterDTO struct {
	ID         string `json:"id"`
	Context    string `json:"context"`
	Name       string `json:"name"`
	ValueCount int64  `json:"valueCount"`
	Value      string `json:"value"`
}
