package dto

import "github.com/go-json-experiment/json/jsontext"

type ProcessGroupImportEntity struct {
	ProcessGroupRevision  *RevisionDTO   `json:"processGroupRevision,omitzero"`
	VersionedFlowSnapshot jsontext.Value `json:"versionedFlowSnapshot,omitzero"`
}

type ProcessGroupUploadEntity struct {
	GroupName    string         `json:"groupName,omitzero"`
	PositionDTO  *PositionDTO   `json:"positionDTO,omitzero"`
	FlowSnapshot jsontext.Value `json:"flowSnapshot,omitzero"`
}

type ProcessGroupReplaceRequestEntity struct {
	ProcessGroupRevision *RevisionDTO                  `json:"processGroupRevision,omitzero"`
	Request              ProcessGroupReplaceRequestDTO `json:"request"`
}

type ProcessGroupReplaceRequestDTO struct {
	Request
	ProcessGroupID string `json:"processGroupId"`
}
