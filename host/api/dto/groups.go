package dto

type ProcessGroupEntity struct {
	Entity
	GroupCounts
	Component                  *ProcessGroupDTO                 `json:"component,omitzero"`
	Status                     *ProcessGroupStatusDTO           `json:"status,omitzero"`
	ParameterContext           *ParameterContextReferenceEntity `json:"parameterContext,omitzero"`
	VersionedFlowState         string                           `json:"versionedFlowState,omitzero"`
	ProcessGroupUpdateStrategy string                           `json:"processGroupUpdateStrategy,omitzero"`
}

type ProcessGroupDTO struct {
	Component
	GroupCounts
	Name                                 *string                          `json:"name,omitzero"`
	Comments                             *string                          `json:"comments,omitzero"`
	ParameterContext                     *ParameterContextReferenceEntity `json:"parameterContext,omitzero"`
	VersionControlInformation            *VersionControlInformationDTO    `json:"versionControlInformation,omitzero"`
	FlowfileConcurrency                  string                           `json:"flowfileConcurrency,omitzero"`
	FlowfileOutboundPolicy               string                           `json:"flowfileOutboundPolicy,omitzero"`
	DefaultFlowFileExpiration            string                           `json:"defaultFlowFileExpiration,omitzero"`
	DefaultBackPressureObjectThreshold   *int64                           `json:"defaultBackPressureObjectThreshold,omitzero"`
	DefaultBackPressureDataSizeThreshold string                           `json:"defaultBackPressureDataSizeThreshold,omitzero"`
	ExecutionEngine                      string                           `json:"executionEngine,omitzero"`
}

// Counts is how many components are in each state, at any depth.
type Counts struct {
	RunningCount                 int64 `json:"runningCount"`
	StoppedCount                 int64 `json:"stoppedCount"`
	InvalidCount                 int64 `json:"invalidCount"`
	DisabledCount                int64 `json:"disabledCount"`
	ActiveRemotePortCount        int64 `json:"activeRemotePortCount"`
	InactiveRemotePortCount      int64 `json:"inactiveRemotePortCount"`
	UpToDateCount                int64 `json:"upToDateCount"`
	LocallyModifiedCount         int64 `json:"locallyModifiedCount"`
	StaleCount                   int64 `json:"staleCount"`
	LocallyModifiedAndStaleCount int64 `json:"locallyModifiedAndStaleCount"`
	SyncFailureCount             int64 `json:"syncFailureCount"`
}

// GroupCounts adds a group's own ports.
type GroupCounts struct {
	Counts
	InputPortCount       int64 `json:"inputPortCount"`
	OutputPortCount      int64 `json:"outputPortCount"`
	LocalInputPortCount  int64 `json:"localInputPortCount"`
	LocalOutputPortCount int64 `json:"localOutputPortCount"`
}

type ProcessGroupsEntity struct {
	ProcessGroups []ProcessGroupEntity `json:"processGroups"`
}

type ProcessGroupFlowEntity struct {
	Permissions      *PermissionsDTO     `json:"permissions,omitzero"`
	Revision         *RevisionDTO        `json:"revision,omitzero"`
	ProcessGroupFlow ProcessGroupFlowDTO `json:"processGroupFlow"`
}

type ProcessGroupFlowDTO struct {
	ID               string                           `json:"id"`
	URI              string                           `json:"uri"`
	ParentGroupID    string                           `json:"parentGroupId,omitzero"`
	ParameterContext *ParameterContextReferenceEntity `json:"parameterContext,omitzero"`
	Breadcrumb       *FlowBreadcrumbEntity            `json:"breadcrumb,omitzero"`
	Flow             FlowDTO                          `json:"flow"`
	LastRefreshed    string                           `json:"lastRefreshed"`
}

type FlowEntity struct {
	Flow FlowDTO `json:"flow"`
}

type FlowDTO struct {
	ProcessGroups       []ProcessGroupEntity       `json:"processGroups"`
	RemoteProcessGroups []RemoteProcessGroupEntity `json:"remoteProcessGroups"`
	Processors          []ProcessorEntity          `json:"processors"`
	InputPorts          []PortEntity               `json:"inputPorts"`
	OutputPorts         []PortEntity               `json:"outputPorts"`
	Connections         []ConnectionEntity         `json:"connections"`
	Labels              []LabelEntity              `json:"labels"`
	Funnels             []FunnelEntity             `json:"funnels"`
}

type FlowBreadcrumbEntity struct {
	ID                 string                `json:"id"`
	Permissions        *PermissionsDTO       `json:"permissions,omitzero"`
	VersionedFlowState string                `json:"versionedFlowState,omitzero"`
	Breadcrumb         FlowBreadcrumbDTO     `json:"breadcrumb"`
	ParentBreadcrumb   *FlowBreadcrumbEntity `json:"parentBreadcrumb,omitzero"`
}

type FlowBreadcrumbDTO struct {
	ID                        string                        `json:"id"`
	Name                      string                        `json:"name"`
	VersionControlInformation *VersionControlInformationDTO `json:"versionControlInformation,omitzero"`
}

type ScheduleComponentsEntity struct {
	ID         string                 `json:"id,omitzero"`
	State      string                 `json:"state"`
	Components map[string]RevisionDTO `json:"components,omitzero"`
}

type SnippetEntity struct {
	Snippet *SnippetDTO `json:"snippet,omitzero"`
}

type SnippetDTO struct {
	ID                  string                 `json:"id,omitzero"`
	URI                 string                 `json:"uri,omitzero"`
	ParentGroupID       string                 `json:"parentGroupId,omitzero"`
	ProcessGroups       map[string]RevisionDTO `json:"processGroups"`
	RemoteProcessGroups map[string]RevisionDTO `json:"remoteProcessGroups"`
	Processors          map[string]RevisionDTO `json:"processors"`
	InputPorts          map[string]RevisionDTO `json:"inputPorts"`
	OutputPorts         map[string]RevisionDTO `json:"outputPorts"`
	Connections         map[string]RevisionDTO `json:"connections"`
	Labels              map[string]RevisionDTO `json:"labels"`
	Funnels             map[string]RevisionDTO `json:"funnels"`
}

type CopySnippetRequestEntity struct {
	SnippetID string  `json:"snippetId"`
	OriginX   float64 `json:"originX"`
	OriginY   float64 `json:"originY"`
}

type SearchResultsEntity struct {
	SearchResultsDTO SearchResultsDTO `json:"searchResultsDTO"`
}

type SearchResultsDTO struct {
	ProcessorResults             []ComponentSearchResultDTO `json:"processorResults"`
	ConnectionResults            []ComponentSearchResultDTO `json:"connectionResults"`
	ProcessGroupResults          []ComponentSearchResultDTO `json:"processGroupResults"`
	InputPortResults             []ComponentSearchResultDTO `json:"inputPortResults"`
	OutputPortResults            []ComponentSearchResultDTO `json:"outputPortResults"`
	RemoteProcessGroupResults    []ComponentSearchResultDTO `json:"remoteProcessGroupResults"`
	FunnelResults                []ComponentSearchResultDTO `json:"funnelResults"`
	LabelResults                 []ComponentSearchResultDTO `json:"labelResults"`
	ControllerServiceNodeResults []ComponentSearchResultDTO `json:"controllerServiceNodeResults"`
	ParameterContextResults      []ComponentSearchResultDTO `json:"parameterContextResults"`
	ParameterResults             []ComponentSearchResultDTO `json:"parameterResults"`
}

type ComponentSearchResultDTO struct {
	ID          string                `json:"id"`
	GroupID     string                `json:"groupId,omitzero"`
	Name        string                `json:"name"`
	Matches     []string              `json:"matches"`
	ParentGroup *SearchResultGroupDTO `json:"parentGroup,omitzero"`
}

type SearchResultGroupDTO struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}
