package dto

type AboutEntity struct {
	About AboutDTO `json:"about"`
}

type AboutDTO struct {
	Title    string `json:"title"`
	Version  string `json:"version"`
	URI      string `json:"uri"`
	Timezone string `json:"timezone"`
	BuildTag string `json:"buildTag,omitzero"`
}

type BannerEntity struct {
	Banners BannerDTO `json:"banners"`
}

type BannerDTO struct {
	HeaderText string `json:"headerText"`
	FooterText string `json:"footerText"`
}

type FlowConfigurationEntity struct {
	FlowConfiguration FlowConfigurationDTO `json:"flowConfiguration"`
}

type FlowConfigurationDTO struct {
	CurrentTime                          string `json:"currentTime"`
	TimeOffset                           int64  `json:"timeOffset"`
	DefaultBackPressureObjectThreshold   int64  `json:"defaultBackPressureObjectThreshold"`
	DefaultBackPressureDataSizeThreshold string `json:"defaultBackPressureDataSizeThreshold"`
	SupportsManagedAuthorizer            bool   `json:"supportsManagedAuthorizer"`
	SupportsConfigurableAuthorizer       bool   `json:"supportsConfigurableAuthorizer"`
	SupportsConfigurableUsersAndGroups   bool   `json:"supportsConfigurableUsersAndGroups"`
}

type ClusterSummaryEntity struct {
	ClusterSummary ClusterSummaryDTO `json:"clusterSummary"`
}

type ClusterSummaryDTO struct {
	Clustered          bool  `json:"clustered"`
	ConnectedToCluster bool  `json:"connectedToCluster"`
	ConnectedNodeCount int64 `json:"connectedNodeCount"`
	TotalNodeCount     int64 `json:"totalNodeCount"`
}

type CurrentUserEntity struct {
	Identity                    string          `json:"identity"`
	Anonymous                   bool            `json:"anonymous"`
	LogoutSupported             bool            `json:"logoutSupported"`
	CanVersionFlows             bool            `json:"canVersionFlows"`
	ControllerPermissions       *PermissionsDTO `json:"controllerPermissions,omitzero"`
	ParameterContextPermissions *PermissionsDTO `json:"parameterContextPermissions,omitzero"`
	ProvenancePermissions       *PermissionsDTO `json:"provenancePermissions,omitzero"`
	CountersPermissions         *PermissionsDTO `json:"countersPermissions,omitzero"`
	TenantsPermissions          *PermissionsDTO `json:"tenantsPermissions,omitzero"`
	SystemPermissions           *PermissionsDTO `json:"systemPermissions,omitzero"`
}

type AuthenticationConfigurationEntity struct {
	AuthenticationConfiguration AuthenticationConfigurationDTO `json:"authenticationConfiguration"`
}

type AuthenticationConfigurationDTO struct {
	LoginSupported        bool   `json:"loginSupported"`
	ExternalLoginRequired bool   `json:"externalLoginRequired"`
	LoginURI              string `json:"loginUri,omitzero"`
}

type SystemDiagnosticsEntity struct {
	SystemDiagnostics SystemDiagnosticsDTO `json:"systemDiagnostics"`
}

type SystemDiagnosticsDTO struct {
	AggregateSnapshot SystemDiagnosticsSnapshotDTO `json:"aggregateSnapshot"`
}

type SystemDiagnosticsSnapshotDTO struct {
	AvailableProcessors              int64                  `json:"availableProcessors"`
	TotalThreads                     int64                  `json:"totalThreads"`
	Uptime                           string                 `json:"uptime"`
	StatsLastRefreshed               string                 `json:"statsLastRefreshed"`
	UsedHeap                         string                 `json:"usedHeap"`
	UsedHeapBytes                    int64                  `json:"usedHeapBytes"`
	FreeHeap                         string                 `json:"freeHeap"`
	FreeHeapBytes                    int64                  `json:"freeHeapBytes"`
	TotalHeap                        string                 `json:"totalHeap"`
	TotalHeapBytes                   int64                  `json:"totalHeapBytes"`
	MaxHeap                          string                 `json:"maxHeap"`
	MaxHeapBytes                     int64                  `json:"maxHeapBytes"`
	HeapUtilization                  string                 `json:"heapUtilization"`
	FlowFileRepositoryStorageUsage   StorageUsageDTO        `json:"flowFileRepositoryStorageUsage"`
	ContentRepositoryStorageUsage    []StorageUsageDTO      `json:"contentRepositoryStorageUsage"`
	ProvenanceRepositoryStorageUsage []StorageUsageDTO      `json:"provenanceRepositoryStorageUsage"`
	GarbageCollection                []GarbageCollectionDTO `json:"garbageCollection"`
	VersionInfo                      VersionInfoDTO         `json:"versionInfo"`
}

type StorageUsageDTO struct {
	Identifier      string `json:"identifier"`
	FreeSpace       string `json:"freeSpace"`
	FreeSpaceBytes  int64  `json:"freeSpaceBytes"`
	UsedSpace       string `json:"usedSpace"`
	UsedSpaceBytes  int64  `json:"usedSpaceBytes"`
	TotalSpace      string `json:"totalSpace"`
	TotalSpaceBytes int64  `json:"totalSpaceBytes"`
	Utilization     string `json:"utilization"`
}

type GarbageCollectionDTO struct {
	Name             string `json:"name"`
	CollectionCount  int64  `json:"collectionCount"`
	CollectionMillis int64  `json:"collectionMillis"`
	CollectionTime   string `json:"collectionTime"`
}

type VersionInfoDTO struct {
	NiFiVersion    string `json:"niFiVersion"`
	OSName         string `json:"osName"`
	OSArchitecture string `json:"osArchitecture"`
	BuildTag       string `json:"buildTag,omitzero"`
}

type HistoryEntity struct {
	History HistoryDTO `json:"history"`
}

type HistoryDTO struct {
	Total         int64          `json:"total"`
	LastRefreshed string         `json:"lastRefreshed"`
	Actions       []ActionEntity `json:"actions"`
}

type ActionEntity struct {
	ID        int64     `json:"id"`
	Timestamp string    `json:"timestamp"`
	SourceID  string    `json:"sourceId,omitzero"`
	CanRead   bool      `json:"canRead"`
	Action    ActionDTO `json:"action"`
}

type ActionDTO struct {
	ID            int64             `json:"id"`
	Timestamp     string            `json:"timestamp"`
	UserIdentity  string            `json:"userIdentity"`
	Operation     string            `json:"operation"`
	SourceID      string            `json:"sourceId,omitzero"`
	SourceName    string            `json:"sourceName,omitzero"`
	SourceType    string            `json:"sourceType,omitzero"`
	ActionDetails *ActionDetailsDTO `json:"actionDetails,omitzero"`
}

type ActionDetailsDTO struct {
	Description string `json:"description"`
}
