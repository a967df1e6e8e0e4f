package dto

// Entity is what every component's envelope has.
type Entity struct {
	ID          string           `json:"id,omitzero"`
	URI         string           `json:"uri,omitzero"`
	Revision    *RevisionDTO     `json:"revision,omitzero"`
	Position    *PositionDTO     `json:"position,omitzero"`
	Permissions *PermissionsDTO  `json:"permissions,omitzero"`
	Bulletins   []BulletinEntity `json:"bulletins,omitzero"`
}

// Component is what every component on the canvas has.
type Component struct {
	ID                   string       `json:"id,omitzero"`
	ParentGroupID        string       `json:"parentGroupId,omitzero"`
	Position             *PositionDTO `json:"position,omitzero"`
	VersionedComponentID string       `json:"versionedComponentId,omitzero"`
}

type RevisionDTO struct {
	Version      *int64 `json:"version,omitzero"`
	ClientID     string `json:"clientId,omitzero"`
	LastModifier string `json:"lastModifier,omitzero"`
}

type PositionDTO struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type PermissionsDTO struct {
	CanRead  bool `json:"canRead"`
	CanWrite bool `json:"canWrite"`
}

type BundleDTO struct {
	Group    string `json:"group"`
	Artifact string `json:"artifact"`
	Version  string `json:"version"`
}

// Request is what NiFi's long-running requests have. Runnel's are complete when they are first answered.
type Request struct {
	RequestID        string `json:"requestId,omitzero"`
	URI              string `json:"uri,omitzero"`
	Complete         bool   `json:"complete"`
	PercentCompleted int64  `json:"percentCompleted"`
	State            string `json:"state,omitzero"`
}
