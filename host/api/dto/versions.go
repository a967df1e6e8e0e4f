package dto

type VersionControlInformationEntity struct {
	ProcessGroupRevision      *RevisionDTO                  `json:"processGroupRevision,omitzero"`
	VersionControlInformation *VersionControlInformationDTO `json:"versionControlInformation,omitzero"`
}

type VersionControlInformationDTO struct {
	GroupID          string `json:"groupId,omitzero"`
	RegistryID       string `json:"registryId,omitzero"`
	RegistryName     string `json:"registryName,omitzero"`
	Branch           string `json:"branch,omitzero"`
	BucketID         string `json:"bucketId,omitzero"`
	BucketName       string `json:"bucketName,omitzero"`
	FlowID           string `json:"flowId,omitzero"`
	FlowName         string `json:"flowName,omitzero"`
	FlowDescription  string `json:"flowDescription,omitzero"`
	Version          string `json:"version,omitzero"`
	State            string `json:"state,omitzero"`
	StateExplanation string `json:"stateExplanation,omitzero"`
}

type StartVersionControlRequestEntity struct {
	ProcessGroupRevision *RevisionDTO     `json:"processGroupRevision,omitzero"`
	VersionedFlow        VersionedFlowDTO `json:"versionedFlow"`
}

type VersionedFlowDTO struct {
	RegistryID  string `json:"registryId,omitzero"`
	Branch      string `json:"branch,omitzero"`
	BucketID    string `json:"bucketId,omitzero"`
	FlowID      string `json:"flowId,omitzero"`
	FlowName    string `json:"flowName,omitzero"`
	Description string `json:"description,omitzero"`
	Comments    string `json:"comments,omitzero"`
	Action      string `json:"action,omitzero"`
}

type VersionedFlowEntity struct {
	VersionedFlow VersionedFlowDTO `json:"versionedFlow"`
}

type VersionedFlowsEntity struct {
	VersionedFlows []VersionedFlowEntity `json:"versionedFlows"`
}

type VersionedFlowUpdateRequestEntity struct {
	ProcessGroupRevision *RevisionDTO                  `json:"processGroupRevision,omitzero"`
	Request              VersionedFlowUpdateRequestDTO `json:"request"`
}

type VersionedFlowUpdateRequestDTO struct {
	Request
	ProcessGroupID            string                        `json:"processGroupId"`
	VersionControlInformation *VersionControlInformationDTO `json:"versionControlInformation,omitzero"`
}

type FlowComparisonEntity struct {
	ComponentDifferences []ComponentDifferenceDTO `json:"componentDifferences"`
}

type ComponentDifferenceDTO struct {
	ComponentID    string          `json:"componentId"`
	ComponentName  string          `json:"componentName"`
	ComponentType  string          `json:"componentType"`
	ProcessGroupID string          `json:"processGroupId,omitzero"`
	Differences    []DifferenceDTO `json:"differences"`
}

type DifferenceDTO struct {
	DifferenceType string `json:"differenceType"`
	Difference     string `json:"difference"`
}

type FlowRegistryClientsEntity struct {
	Registries  []FlowRegistryClientEntity `json:"registries"`
	CurrentTime string                     `json:"currentTime"`
}

type FlowRegistryClientEntity struct {
	Entity
	Component *FlowRegistryClientDTO `json:"component,omitzero"`
}

type FlowRegistryClientDTO struct {
	ID string `json:"id,omitzero"`
	Extension
	Settings
	Description       *string `json:"description,omitzero"`
	SupportsBranching bool    `json:"supportsBranching"`
}

type FlowRegistryBranchesEntity struct {
	Branches []FlowRegistryBranchEntity `json:"branches"`
}

type FlowRegistryBranchEntity struct {
	Branch FlowRegistryBranchDTO `json:"branch"`
}

type FlowRegistryBranchDTO struct {
	Name string `json:"name"`
}

type FlowRegistryBucketsEntity struct {
	Buckets []FlowRegistryBucketEntity `json:"buckets"`
}

type FlowRegistryBucketEntity struct {
	ID          string                `json:"id"`
	Permissions *PermissionsDTO       `json:"permissions,omitzero"`
	Bucket      FlowRegistryBucketDTO `json:"bucket"`
}

type FlowRegistryBucketDTO struct {
	ID   string `json:"id,omitzero"`
	Name string `json:"name"`
}

type VersionedFlowSnapshotMetadataSetEntity struct {
	VersionedFlowSnapshotMetadataSet []VersionedFlowSnapshotMetadataEntity `json:"versionedFlowSnapshotMetadataSet"`
}

type VersionedFlowSnapshotMetadataEntity struct {
	RegistryID                    string                         `json:"registryId"`
	VersionedFlowSnapshotMetadata RegisteredFlowSnapshotMetadata `json:"versionedFlowSnapshotMetadata"`
}

type RegisteredFlowSnapshotMetadata struct {
	Branch           string `json:"branch"`
	BucketIdentifier string `json:"bucketIdentifier"`
	FlowIdentifier   string `json:"flowIdentifier"`
	Version          string `json:"version"`
	Timestamp        int64  `json:"timestamp"`
	Author           string `json:"author"`
	Comments         string `json:"comments"`
}
