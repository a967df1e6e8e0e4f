package dto

// Job is what listings, drops and searches have. Runnel's are finished when they are first answered.
type Job struct {
	ID               string `json:"id,omitzero"`
	URI              string `json:"uri,omitzero"`
	SubmissionTime   string `json:"submissionTime,omitzero"`
	Finished         bool   `json:"finished"`
	PercentCompleted int64  `json:"percentCompleted"`
}

type DropRequestEntity struct {
	DropRequest DropRequestDTO `json:"dropRequest"`
}

type DropRequestDTO struct {
	Job
	State         string `json:"state"`
	OriginalCount int64  `json:"originalCount"`
	OriginalSize  int64  `json:"originalSize"`
	Original      string `json:"original"`
	CurrentCount  int64  `json:"currentCount"`
	CurrentSize   int64  `json:"currentSize"`
	Current       string `json:"current"`
	DroppedCount  int64  `json:"droppedCount"`
	DroppedSize   int64  `json:"droppedSize"`
	Dropped       string `json:"dropped"`
}

type ListingRequestEntity struct {
	ListingRequest ListingRequestDTO `json:"listingRequest"`
}

type ListingRequestDTO struct {
	Job
	State              string               `json:"state"`
	MaxResults         int64                `json:"maxResults"`
	QueueSize          QueueSizeDTO         `json:"queueSize"`
	SourceRunning      bool                 `json:"sourceRunning"`
	DestinationRunning bool                 `json:"destinationRunning"`
	FlowFileSummaries  []FlowFileSummaryDTO `json:"flowFileSummaries"`
}

type QueueSizeDTO struct {
	ObjectCount int64 `json:"objectCount"`
	ByteCount   int64 `json:"byteCount"`
}

type FlowFileSummaryDTO struct {
	URI              string `json:"uri"`
	UUID             string `json:"uuid"`
	Filename         string `json:"filename"`
	MimeType         string `json:"mimeType,omitzero"`
	Position         int64  `json:"position"`
	Size             int64  `json:"size"`
	QueuedDuration   int64  `json:"queuedDuration"`
	LineageDuration  int64  `json:"lineageDuration"`
	Penalized        bool   `json:"penalized"`
	PenaltyExpiresIn int64  `json:"penaltyExpiresIn"`
}

type FlowFileEntity struct {
	FlowFile FlowFileDTO `json:"flowFile"`
}

type FlowFileDTO struct {
	FlowFileSummaryDTO
	Attributes map[string]string `json:"attributes"`
}

type ProvenanceEntity struct {
	Provenance *ProvenanceDTO `json:"provenance,omitzero"`
}

type ProvenanceDTO struct {
	Job
	Request *ProvenanceRequestDTO `json:"request,omitzero"`
	Results *ProvenanceResultsDTO `json:"results,omitzero"`
}

type ProvenanceRequestDTO struct {
	SearchTerms     map[string]ProvenanceSearchValueDTO `json:"searchTerms"`
	StartDate       string                              `json:"startDate,omitzero"`
	EndDate         string                              `json:"endDate,omitzero"`
	MinimumFileSize string                              `json:"minimumFileSize,omitzero"`
	MaximumFileSize string                              `json:"maximumFileSize,omitzero"`
	MaxResults      int64                               `json:"maxResults"`
	Summarize       bool                                `json:"summarize"`
}

type ProvenanceSearchValueDTO struct {
	Value   string `json:"value"`
	Inverse bool   `json:"inverse"`
}

type ProvenanceResultsDTO struct {
	ProvenanceEvents []ProvenanceEventDTO `json:"provenanceEvents"`
	Total            string               `json:"total"`
	TotalCount       int64                `json:"totalCount"`
	Generated        string               `json:"generated"`
	OldestEvent      string               `json:"oldestEvent,omitzero"`
	Errors           []string             `json:"errors"`
}

type ProvenanceEventEntity struct {
	ProvenanceEvent ProvenanceEventDTO `json:"provenanceEvent"`
}

type ProvenanceEventDTO struct {
	ID                              string         `json:"id"`
	EventID                         int64          `json:"eventId"`
	EventTime                       string         `json:"eventTime"`
	EventType                       string         `json:"eventType"`
	FlowFileUUID                    string         `json:"flowFileUuid"`
	FileSize                        string         `json:"fileSize"`
	FileSizeBytes                   int64          `json:"fileSizeBytes"`
	LineageDuration                 int64          `json:"lineageDuration"`
	GroupID                         string         `json:"groupId,omitzero"`
	ComponentID                     string         `json:"componentId"`
	ComponentType                   string         `json:"componentType"`
	ComponentName                   string         `json:"componentName"`
	Attributes                      []AttributeDTO `json:"attributes,omitzero"`
	ParentUUIDs                     []string       `json:"parentUuids"`
	ChildUUIDs                      []string       `json:"childUuids"`
	TransitURI                      string         `json:"transitUri,omitzero"`
	AlternateIdentifierURI          string         `json:"alternateIdentifierUri,omitzero"`
	Relationship                    string         `json:"relationship,omitzero"`
	Details                         string         `json:"details,omitzero"`
	SourceConnectionIdentifier      string         `json:"sourceConnectionIdentifier,omitzero"`
	ContentEqual                    *bool          `json:"contentEqual,omitzero"`
	InputContentAvailable           *bool          `json:"inputContentAvailable,omitzero"`
	InputContentClaimFileSizeBytes  *int64         `json:"inputContentClaimFileSizeBytes,omitzero"`
	OutputContentAvailable          *bool          `json:"outputContentAvailable,omitzero"`
	OutputContentClaimFileSizeBytes *int64         `json:"outputContentClaimFileSizeBytes,omitzero"`
	ReplayAvailable                 *bool          `json:"replayAvailable,omitzero"`
	ReplayExplanation               string         `json:"replayExplanation,omitzero"`
}

type AttributeDTO struct {
	Name          string  `json:"name"`
	Value         *string `json:"value,omitzero"`
	PreviousValue *string `json:"previousValue,omitzero"`
}

type ProvenanceOptionsEntity struct {
	ProvenanceOptions ProvenanceOptionsDTO `json:"provenanceOptions"`
}

type ProvenanceOptionsDTO struct {
	SearchableFields []ProvenanceSearchableFieldDTO `json:"searchableFields"`
}

type ProvenanceSearchableFieldDTO struct {
	ID    string `json:"id"`
	Field string `json:"field"`
	Label string `json:"label"`
	Type  string `json:"type"`
}

type LatestProvenanceEventsEntity struct {
	LatestProvenanceEvents LatestProvenanceEventsDTO `json:"latestProvenanceEvents"`
}

type LatestProvenanceEventsDTO struct {
	ComponentID      string               `json:"componentId"`
	ProvenanceEvents []ProvenanceEventDTO `json:"provenanceEvents"`
}

type SubmitReplayRequestEntity struct {
	EventID *int64 `json:"eventId,omitzero"`
}

type ReplayLastEventRequestEntity struct {
	ComponentID string `json:"componentId"`
	Nodes       string `json:"nodes,omitzero"`
}

type ReplayLastEventResponseEntity struct {
	ComponentID       string                     `json:"componentId"`
	Nodes             string                     `json:"nodes"`
	AggregateSnapshot ReplayLastEventSnapshotDTO `json:"aggregateSnapshot"`
}

type ReplayLastEventSnapshotDTO struct {
	EventAvailable     bool    `json:"eventAvailable"`
	EventsReplayed     []int64 `json:"eventsReplayed"`
	FailureExplanation string  `json:"failureExplanation,omitzero"`
}

type LineageEntity struct {
	Lineage *LineageDTO `json:"lineage,omitzero"`
}

type LineageDTO struct {
	Job
	Request *LineageRequestDTO `json:"request,omitzero"`
	Results *LineageResultsDTO `json:"results,omitzero"`
}

type LineageRequestDTO struct {
	LineageRequestType string `json:"lineageRequestType,omitzero"`
	UUID               string `json:"uuid,omitzero"`
	EventID            *int64 `json:"eventId,omitzero"`
}

type LineageResultsDTO struct {
	Nodes  []ProvenanceNodeDTO `json:"nodes"`
	Links  []ProvenanceLinkDTO `json:"links"`
	Errors []string            `json:"errors"`
}

type ProvenanceNodeDTO struct {
	ID           string   `json:"id"`
	Type         string   `json:"type"`
	FlowFileUUID string   `json:"flowFileUuid"`
	EventType    string   `json:"eventType,omitzero"`
	ParentUUIDs  []string `json:"parentUuids,omitzero"`
	ChildUUIDs   []string `json:"childUuids,omitzero"`
	Millis       int64    `json:"millis"`
	Timestamp    string   `json:"timestamp"`
}

type ProvenanceLinkDTO struct {
	SourceID     string `json:"sourceId"`
	TargetID     string `json:"targetId"`
	FlowFileUUID string `json:"flowFileUuid"`
	Millis       int64  `json:"millis"`
	Timestamp    string `json:"timestamp"`
}
