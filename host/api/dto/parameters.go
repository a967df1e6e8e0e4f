package dto

type ParameterContextEntity struct {
	Entity
	Component *ParameterContextDTO `json:"component,omitzero"`
}

type ParameterContextDTO struct {
	ID                         string                            `json:"id,omitzero"`
	Name                       *string                           `json:"name,omitzero"`
	Description                *string                           `json:"description,omitzero"`
	Parameters                 []ParameterEntity                 `json:"parameters"`
	InheritedParameterContexts []ParameterContextReferenceEntity `json:"inheritedParameterContexts"`
	BoundProcessGroups         []ProcessGroupEntity              `json:"boundProcessGroups"`
}

type ParameterContextsEntity struct {
	ParameterContexts []ParameterContextEntity `json:"parameterContexts"`
	CurrentTime       string                   `json:"currentTime"`
}

type ParameterContextReferenceEntity struct {
	ID          string                        `json:"id,omitzero"`
	Permissions *PermissionsDTO               `json:"permissions,omitzero"`
	Component   *ParameterContextReferenceDTO `json:"component,omitzero"`
}

type ParameterContextReferenceDTO struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type ParameterEntity struct {
	CanWrite  bool         `json:"canWrite"`
	Parameter ParameterDTO `json:"parameter"`
}

type ParameterDTO struct {
	Name                  string                           `json:"name"`
	Description           *string                          `json:"description,omitzero"`
	Sensitive             *bool                            `json:"sensitive,omitzero"`
	Value                 *string                          `json:"value,omitzero"`
	ValueRemoved          bool                             `json:"valueRemoved,omitzero"`
	Inherited             bool                             `json:"inherited"`
	Provided              bool                             `json:"provided"`
	ParameterContext      *ParameterContextReferenceEntity `json:"parameterContext,omitzero"`
	ReferencedAssets      []AssetReferenceDTO              `json:"referencedAssets,omitzero"`
	ReferencingComponents []AffectedComponentEntity        `json:"referencingComponents"`
}

type AffectedComponentEntity struct {
	Entity
	ReferenceType string                `json:"referenceType,omitzero"`
	Component     *AffectedComponentDTO `json:"component,omitzero"`
}

type AffectedComponentDTO struct {
	ID                string   `json:"id"`
	ProcessGroupID    string   `json:"processGroupId"`
	Name              string   `json:"name"`
	ReferenceType     string   `json:"referenceType"`
	State             string   `json:"state"`
	ActiveThreadCount int64    `json:"activeThreadCount"`
	ValidationErrors  []string `json:"validationErrors,omitzero"`
}

type ParameterContextUpdateRequestEntity struct {
	ParameterContextRevision *RevisionDTO                     `json:"parameterContextRevision,omitzero"`
	Request                  ParameterContextUpdateRequestDTO `json:"request"`
}

type ParameterContextUpdateRequestDTO struct {
	Request
	ParameterContext *ParameterContextDTO `json:"parameterContext,omitzero"`
}

type ParameterContextValidationRequestEntity struct {
	Request *ParameterContextValidationRequestDTO `json:"request,omitzero"`
}

type ParameterContextValidationRequestDTO struct {
	Request
	ParameterContext           *ParameterContextDTO              `json:"parameterContext,omitzero"`
	ComponentValidationResults *ComponentValidationResultsEntity `json:"componentValidationResults,omitzero"`
}

type ComponentValidationResultsEntity struct {
	ValidationResults []ComponentValidationResultEntity `json:"validationResults"`
}

type ComponentValidationResultEntity struct {
	Entity
	Component ComponentValidationResultDTO `json:"component"`
}

type ComponentValidationResultDTO struct {
	AffectedComponentDTO
	CurrentlyValid            bool     `json:"currentlyValid"`
	ResultsValid              bool     `json:"resultsValid"`
	ResultantValidationErrors []string `json:"resultantValidationErrors"`
}

type AssetsEntity struct {
	Assets []AssetEntity `json:"assets"`
}

type AssetEntity struct {
	Asset AssetDTO `json:"asset"`
}

type AssetDTO struct {
	ID             string `json:"id"`
	Name           string `json:"name"`
	Digest         string `json:"digest"`
	MissingContent bool   `json:"missingContent"`
}

type AssetReferenceDTO struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}
