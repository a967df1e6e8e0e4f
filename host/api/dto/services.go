package dto

type ControllerServiceEntity struct {
	Entity
	Component          *ControllerServiceDTO       `json:"component,omitzero"`
	ParentGroupID      string                      `json:"parentGroupId,omitzero"`
	OperatePermissions *PermissionsDTO             `json:"operatePermissions,omitzero"`
	Status             *ControllerServiceStatusDTO `json:"status,omitzero"`
}

type ControllerServiceDTO struct {
	Component
	Extension
	Settings
	Comments              *string                                       `json:"comments,omitzero"`
	BulletinLevel         string                                        `json:"bulletinLevel,omitzero"`
	State                 string                                        `json:"state,omitzero"`
	ControllerServiceAPIs []ControllerServiceAPIDTO                     `json:"controllerServiceApis"`
	ReferencingComponents []ControllerServiceReferencingComponentEntity `json:"referencingComponents"`
}

type ControllerServiceStatusDTO struct {
	RunStatus         string `json:"runStatus"`
	ValidationStatus  string `json:"validationStatus"`
	ActiveThreadCount int64  `json:"activeThreadCount"`
}

type ControllerServiceAPIDTO struct {
	Type   string     `json:"type"`
	Bundle *BundleDTO `json:"bundle,omitzero"`
}

type ControllerServicesEntity struct {
	ControllerServices []ControllerServiceEntity `json:"controllerServices"`
	CurrentTime        string                    `json:"currentTime"`
}

type ControllerServiceReferencingComponentEntity struct {
	Entity
	Component *ControllerServiceReferencingComponentDTO `json:"component,omitzero"`
}

type ControllerServiceReferencingComponentDTO struct {
	ID                    string                                        `json:"id"`
	GroupID               string                                        `json:"groupId"`
	Name                  string                                        `json:"name"`
	Type                  string                                        `json:"type"`
	State                 string                                        `json:"state"`
	ReferenceType         string                                        `json:"referenceType"`
	ActiveThreadCount     int64                                         `json:"activeThreadCount"`
	ValidationErrors      []string                                      `json:"validationErrors,omitzero"`
	ReferencingComponents []ControllerServiceReferencingComponentEntity `json:"referencingComponents,omitzero"`
}

type ControllerServiceReferencingComponentsEntity struct {
	ControllerServiceReferencingComponents []ControllerServiceReferencingComponentEntity `json:"controllerServiceReferencingComponents"`
}

type UpdateControllerServiceReferenceRequestEntity struct {
	ID                            string                 `json:"id,omitzero"`
	State                         string                 `json:"state"`
	ReferencingComponentRevisions map[string]RevisionDTO `json:"referencingComponentRevisions,omitzero"`
}
