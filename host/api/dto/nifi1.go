package dto

type TemplateEntity struct {
	ID          string          `json:"id"`
	Permissions *PermissionsDTO `json:"permissions,omitzero"`
	Template    TemplateDTO     `json:"template"`
}

type TemplateDTO struct {
	ID          string `json:"id" xml:"id"`
	URI         string `json:"uri" xml:"uri"`
	GroupID     string `json:"groupId" xml:"groupId"`
	Name        string `json:"name" xml:"name"`
	Description string `json:"description" xml:"description"`
	Timestamp   string `json:"timestamp" xml:"timestamp"`
}

type TemplatesEntity struct {
	Templates []TemplateEntity `json:"templates"`
	Generated string           `json:"generated"`
}

type CreateTemplateRequestEntity struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	SnippetID   string `json:"snippetId"`
}

type InstantiateTemplateRequestEntity struct {
	TemplateID string  `json:"templateId"`
	OriginX    float64 `json:"originX"`
	OriginY    float64 `json:"originY"`
}

type VariableRegistryEntity struct {
	ProcessGroupRevision *RevisionDTO         `json:"processGroupRevision,omitzero"`
	VariableRegistry     *VariableRegistryDTO `json:"variableRegistry,omitzero"`
}

type VariableRegistryDTO struct {
	ProcessGroupID string           `json:"processGroupId,omitzero"`
	Variables      []VariableEntity `json:"variables"`
}

type VariableEntity struct {
	CanWrite bool        `json:"canWrite"`
	Variable VariableDTO `json:"variable"`
}

type VariableDTO struct {
	Name           string  `json:"name"`
	Value          *string `json:"value,omitzero"`
	ProcessGroupID string  `json:"processGroupId,omitzero"`
}

type VariableRegistryUpdateRequestEntity struct {
	ProcessGroupRevision *RevisionDTO                     `json:"processGroupRevision,omitzero"`
	Request              VariableRegistryUpdateRequestDTO `json:"request"`
}

type VariableRegistryUpdateRequestDTO struct {
	Request
	ProcessGroupID string `json:"processGroupId"`
}

// TemplateXML is the reply to an upload.
type TemplateXML struct {
	XMLName  struct{}    `xml:"templateEntity"`
	Template TemplateDTO `xml:"template"`
}
