package dto

type ProcessorEntity struct {
	Entity
	Component          *ProcessorDTO       `json:"component,omitzero"`
	InputRequirement   string              `json:"inputRequirement,omitzero"`
	OperatePermissions *PermissionsDTO     `json:"operatePermissions,omitzero"`
	PhysicalState      string              `json:"physicalState,omitzero"`
	Status             *ProcessorStatusDTO `json:"status,omitzero"`
}

type ProcessorDTO struct {
	Component
	Extension
	State                      string              `json:"state,omitzero"`
	PhysicalState              string              `json:"physicalState,omitzero"`
	Style                      map[string]string   `json:"style"`
	Relationships              []RelationshipDTO   `json:"relationships"`
	Description                string              `json:"description,omitzero"`
	InputRequirement           string              `json:"inputRequirement,omitzero"`
	SupportsParallelProcessing bool                `json:"supportsParallelProcessing"`
	SupportsBatching           bool                `json:"supportsBatching"`
	ExecutionNodeRestricted    bool                `json:"executionNodeRestricted"`
	Config                     *ProcessorConfigDTO `json:"config,omitzero"`
}

// Extension is what processors, services and registries say of their type and validity.
type Extension struct {
	Name                               *string    `json:"name,omitzero"`
	Type                               string     `json:"type,omitzero"`
	Bundle                             *BundleDTO `json:"bundle,omitzero"`
	ValidationErrors                   []string   `json:"validationErrors,omitzero"`
	ValidationStatus                   string     `json:"validationStatus,omitzero"`
	ExtensionMissing                   bool       `json:"extensionMissing"`
	Restricted                         bool       `json:"restricted"`
	Deprecated                         bool       `json:"deprecated"`
	MultipleVersionsAvailable          bool       `json:"multipleVersionsAvailable"`
	SupportsSensitiveDynamicProperties bool       `json:"supportsSensitiveDynamicProperties"`
}

// Settings is the properties of a processor, a service or a registry.
type Settings struct {
	Properties                    Properties  `json:"properties"`
	Descriptors                   Descriptors `json:"descriptors,omitzero"`
	SensitiveDynamicPropertyNames []string    `json:"sensitiveDynamicPropertyNames,omitzero"`
	AnnotationData                *string     `json:"annotationData,omitzero"`
}

type ProcessorConfigDTO struct {
	Settings
	Comments                         *string  `json:"comments,omitzero"`
	BulletinLevel                    string   `json:"bulletinLevel,omitzero"`
	SchedulingStrategy               string   `json:"schedulingStrategy,omitzero"`
	SchedulingPeriod                 string   `json:"schedulingPeriod,omitzero"`
	ExecutionNode                    string   `json:"executionNode,omitzero"`
	PenaltyDuration                  string   `json:"penaltyDuration,omitzero"`
	YieldDuration                    string   `json:"yieldDuration,omitzero"`
	RunDurationMillis                *int64   `json:"runDurationMillis,omitzero"`
	ConcurrentlySchedulableTaskCount *int64   `json:"concurrentlySchedulableTaskCount,omitzero"`
	AutoTerminatedRelationships      []string `json:"autoTerminatedRelationships"`
	RetryCount                       *int64   `json:"retryCount,omitzero"`
	RetriedRelationships             []string `json:"retriedRelationships"`
	BackoffMechanism                 string   `json:"backoffMechanism,omitzero"`
	MaxBackoffPeriod                 string   `json:"maxBackoffPeriod,omitzero"`
	LossTolerant                     bool     `json:"lossTolerant"`
}

type RelationshipDTO struct {
	Name          string `json:"name"`
	Description   string `json:"description,omitzero"`
	AutoTerminate bool   `json:"autoTerminate"`
	Retry         bool   `json:"retry"`
}

type ProcessorsEntity struct {
	Processors []ProcessorEntity `json:"processors"`
}

type RunStatusEntity struct {
	Revision *RevisionDTO `json:"revision,omitzero"`
	State    string       `json:"state"`
}

type RunStatusDetailsRequestEntity struct {
	ProcessorIDs []string `json:"processorIds"`
}

type ProcessorsRunStatusDetailsEntity struct {
	RunStatusDetails []ProcessorRunStatusDetailsEntity `json:"runStatusDetails"`
}

type ProcessorRunStatusDetailsEntity struct {
	Revision         *RevisionDTO                 `json:"revision,omitzero"`
	Permissions      *PermissionsDTO              `json:"permissions,omitzero"`
	RunStatusDetails ProcessorRunStatusDetailsDTO `json:"runStatusDetails"`
}

type ProcessorRunStatusDetailsDTO struct {
	ID                string   `json:"id"`
	Name              string   `json:"name"`
	RunStatus         string   `json:"runStatus"`
	ActiveThreadCount int64    `json:"activeThreadCount"`
	ValidationErrors  []string `json:"validationErrors,omitzero"`
}

type ConnectionEntity struct {
	Entity
	Component          *ConnectionDTO       `json:"component,omitzero"`
	Status             *ConnectionStatusDTO `json:"status,omitzero"`
	Bends              []PositionDTO        `json:"bends"`
	LabelIndex         int64                `json:"labelIndex"`
	GetzIndex          int64                `json:"getzIndex"`
	SourceID           string               `json:"sourceId,omitzero"`
	SourceGroupID      string               `json:"sourceGroupId,omitzero"`
	SourceType         string               `json:"sourceType,omitzero"`
	DestinationID      string               `json:"destinationId,omitzero"`
	DestinationGroupID string               `json:"destinationGroupId,omitzero"`
	DestinationType    string               `json:"destinationType,omitzero"`
}

type ConnectionDTO struct {
	Component
	Name                          *string         `json:"name,omitzero"`
	Source                        *ConnectableDTO `json:"source,omitzero"`
	Destination                   *ConnectableDTO `json:"destination,omitzero"`
	SelectedRelationships         []string        `json:"selectedRelationships,omitzero"`
	AvailableRelationships        []string        `json:"availableRelationships,omitzero"`
	BackPressureObjectThreshold   *int64          `json:"backPressureObjectThreshold,omitzero"`
	BackPressureDataSizeThreshold string          `json:"backPressureDataSizeThreshold,omitzero"`
	FlowFileExpiration            string          `json:"flowFileExpiration,omitzero"`
	Prioritizers                  []string        `json:"prioritizers"`
	Bends                         []PositionDTO   `json:"bends"`
	LabelIndex                    *int64          `json:"labelIndex,omitzero"`
	GetzIndex                     *int64          `json:"getzIndex,omitzero"`
	LoadBalanceStrategy           string          `json:"loadBalanceStrategy,omitzero"`
	LoadBalancePartitionAttribute *string         `json:"loadBalancePartitionAttribute,omitzero"`
	LoadBalanceCompression        string          `json:"loadBalanceCompression,omitzero"`
	LoadBalanceStatus             string          `json:"loadBalanceStatus,omitzero"`
}

type ConnectableDTO struct {
	ID       string `json:"id"`
	GroupID  string `json:"groupId"`
	Type     string `json:"type"`
	Name     string `json:"name,omitzero"`
	Comments string `json:"comments,omitzero"`
	Running  bool   `json:"running"`
	Exists   bool   `json:"exists"`
}

type ConnectionsEntity struct {
	Connections []ConnectionEntity `json:"connections"`
}

type PortEntity struct {
	Entity
	Component          *PortDTO        `json:"component,omitzero"`
	Status             *PortStatusDTO  `json:"status,omitzero"`
	PortType           string          `json:"portType,omitzero"`
	OperatePermissions *PermissionsDTO `json:"operatePermissions,omitzero"`
	AllowRemoteAccess  bool            `json:"allowRemoteAccess"`
}

type PortDTO struct {
	Component
	Name                             *string  `json:"name,omitzero"`
	Comments                         *string  `json:"comments,omitzero"`
	Type                             string   `json:"type,omitzero"`
	State                            string   `json:"state,omitzero"`
	AllowRemoteAccess                *bool    `json:"allowRemoteAccess,omitzero"`
	ConcurrentlySchedulableTaskCount int64    `json:"concurrentlySchedulableTaskCount"`
	ValidationErrors                 []string `json:"validationErrors,omitzero"`
}

type InputPortsEntity struct {
	InputPorts []PortEntity `json:"inputPorts"`
}

type OutputPortsEntity struct {
	OutputPorts []PortEntity `json:"outputPorts"`
}

type FunnelEntity struct {
	Entity
	Component *FunnelDTO `json:"component,omitzero"`
}

type FunnelDTO struct {
	Component
}

type FunnelsEntity struct {
	Funnels []FunnelEntity `json:"funnels"`
}

type LabelEntity struct {
	Entity
	Component  *LabelDTO      `json:"component,omitzero"`
	Dimensions *DimensionsDTO `json:"dimensions,omitzero"`
	GetzIndex  int64          `json:"getzIndex"`
}

type LabelDTO struct {
	Component
	Label     *string           `json:"label,omitzero"`
	Width     *float64          `json:"width,omitzero"`
	Height    *float64          `json:"height,omitzero"`
	Style     map[string]string `json:"style"`
	GetzIndex *int64            `json:"getzIndex,omitzero"`
}

type DimensionsDTO struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

type LabelsEntity struct {
	Labels []LabelEntity `json:"labels"`
}

type RemoteProcessGroupEntity struct {
	Entity
	Component       *RemoteProcessGroupDTO `json:"component,omitzero"`
	InputPortCount  int64                  `json:"inputPortCount"`
	OutputPortCount int64                  `json:"outputPortCount"`
}

type RemoteProcessGroupDTO struct {
	Component
	Name             *string                        `json:"name,omitzero"`
	Comments         *string                        `json:"comments,omitzero"`
	TargetURIs       string                         `json:"targetUris,omitzero"`
	Transmitting     bool                           `json:"transmitting"`
	ValidationErrors []string                       `json:"validationErrors,omitzero"`
	Contents         *RemoteProcessGroupContentsDTO `json:"contents,omitzero"`
}

type RemoteProcessGroupContentsDTO struct {
	InputPorts  []RemoteProcessGroupPortDTO `json:"inputPorts"`
	OutputPorts []RemoteProcessGroupPortDTO `json:"outputPorts"`
}

type RemoteProcessGroupPortDTO struct {
	ID      string `json:"id"`
	GroupID string `json:"groupId"`
	Name    string `json:"name"`
}

type RemoteProcessGroupsEntity struct {
	RemoteProcessGroups []RemoteProcessGroupEntity `json:"remoteProcessGroups"`
}

type ComponentStateEntity struct {
	ComponentState *ComponentStateDTO `json:"componentState,omitzero"`
}

type ComponentStateDTO struct {
	ComponentID           string       `json:"componentId,omitzero"`
	LocalState            *StateMapDTO `json:"localState,omitzero"`
	ClusterState          *StateMapDTO `json:"clusterState,omitzero"`
	DropStateKeySupported bool         `json:"dropStateKeySupported"`
}

type StateMapDTO struct {
	Scope           string          `json:"scope,omitzero"`
	TotalEntryCount int64           `json:"totalEntryCount"`
	State           []StateEntryDTO `json:"state"`
}

type StateEntryDTO struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

type VerifyConfigRequestEntity struct {
	Request *VerifyConfigRequestDTO `json:"request,omitzero"`
}

type VerifyConfigRequestDTO struct {
	Request
	ComponentID string                        `json:"componentId,omitzero"`
	Properties  Properties                    `json:"properties,omitzero"`
	Results     []ConfigVerificationResultDTO `json:"results"`
}

type ConfigVerificationResultDTO struct {
	VerificationStepName string `json:"verificationStepName"`
	Outcome              string `json:"outcome"`
	Explanation          string `json:"explanation"`
}
