package dto

type PropertyDescriptorEntity struct {
	PropertyDescriptor *PropertyDescriptorDTO `json:"propertyDescriptor,omitzero"`
}

type PropertyDescriptorDTO struct {
	Name                        string                  `json:"name"`
	DisplayName                 string                  `json:"displayName"`
	Description                 string                  `json:"description,omitzero"`
	DefaultValue                string                  `json:"defaultValue,omitzero"`
	AllowableValues             []AllowableValueEntity  `json:"allowableValues,omitzero"`
	Required                    bool                    `json:"required"`
	Sensitive                   bool                    `json:"sensitive"`
	Dynamic                     bool                    `json:"dynamic"`
	SupportsEL                  bool                    `json:"supportsEl"`
	ExpressionLanguageScope     string                  `json:"expressionLanguageScope,omitzero"`
	IdentifiesControllerService string                  `json:"identifiesControllerService,omitzero"`
	Dependencies                []PropertyDependencyDTO `json:"dependencies"`
}

type AllowableValueEntity struct {
	AllowableValue AllowableValueDTO `json:"allowableValue"`
	CanRead        bool              `json:"canRead"`
}

type AllowableValueDTO struct {
	Value       string `json:"value"`
	DisplayName string `json:"displayName"`
	Description string `json:"description,omitzero"`
}

type PropertyDependencyDTO struct {
	PropertyName    string   `json:"propertyName"`
	DependentValues []string `json:"dependentValues,omitzero"`
}

type DocumentedTypeDTO struct {
	Type                  string                    `json:"type"`
	Bundle                *BundleDTO                `json:"bundle,omitzero"`
	Description           string                    `json:"description"`
	Tags                  []string                  `json:"tags"`
	Restricted            bool                      `json:"restricted"`
	ControllerServiceAPIs []ControllerServiceAPIDTO `json:"controllerServiceApis,omitzero"`
}

type ProcessorTypesEntity struct {
	ProcessorTypes []DocumentedTypeDTO `json:"processorTypes"`
}

type ControllerServiceTypesEntity struct {
	ControllerServiceTypes []DocumentedTypeDTO `json:"controllerServiceTypes"`
}

type PrioritizerTypesEntity struct {
	PrioritizerTypes []DocumentedTypeDTO `json:"prioritizerTypes"`
}

type FlowRegistryClientTypesEntity struct {
	FlowRegistryClientTypes []DocumentedTypeDTO `json:"flowRegistryClientTypes"`
}

type ControllerServiceDefinition struct {
	BundleDTO
	Type                               string                        `json:"type"`
	TypeDescription                    string                        `json:"typeDescription"`
	Tags                               []string                      `json:"tags"`
	PropertyDescriptors                map[string]PropertyDescriptor `json:"propertyDescriptors"`
	SupportsDynamicProperties          bool                          `json:"supportsDynamicProperties"`
	SupportsSensitiveDynamicProperties bool                          `json:"supportsSensitiveDynamicProperties"`
	DynamicProperties                  []DynamicProperty             `json:"dynamicProperties"`
	ProvidedAPIImplementations         []DefinedType                 `json:"providedApiImplementations,omitzero"`
	Deprecated                         bool                          `json:"deprecated"`
	Restricted                         bool                          `json:"restricted"`
}

type ProcessorDefinition struct {
	ControllerServiceDefinition
	InputRequirement                            string            `json:"inputRequirement"`
	SupportedRelationships                      []Relationship    `json:"supportedRelationships"`
	SupportsDynamicRelationships                bool              `json:"supportsDynamicRelationships"`
	WritesAttributes                            []Attribute       `json:"writesAttributes"`
	TriggerSerially                             bool              `json:"triggerSerially"`
	TriggerWhenEmpty                            bool              `json:"triggerWhenEmpty"`
	SideEffectFree                              bool              `json:"sideEffectFree"`
	SupportedSchedulingStrategies               []string          `json:"supportedSchedulingStrategies"`
	DefaultSchedulingStrategy                   string            `json:"defaultSchedulingStrategy"`
	DefaultSchedulingPeriodBySchedulingStrategy map[string]string `json:"defaultSchedulingPeriodBySchedulingStrategy"`
	DefaultPenaltyDuration                      string            `json:"defaultPenaltyDuration"`
	DefaultYieldDuration                        string            `json:"defaultYieldDuration"`
	DefaultBulletinLevel                        string            `json:"defaultBulletinLevel"`
}

type PropertyDescriptor struct {
	Name                    string                  `json:"name"`
	DisplayName             string                  `json:"displayName"`
	Description             string                  `json:"description,omitzero"`
	DefaultValue            string                  `json:"defaultValue,omitzero"`
	AllowableValues         []AllowableValueDTO     `json:"allowableValues,omitzero"`
	Required                bool                    `json:"required"`
	Sensitive               bool                    `json:"sensitive"`
	Dynamic                 bool                    `json:"dynamic"`
	ExpressionLanguageScope string                  `json:"expressionLanguageScope"`
	TypeProvidedByValue     *DefinedType            `json:"typeProvidedByValue,omitzero"`
	Dependencies            []PropertyDependencyDTO `json:"dependencies,omitzero"`
}

type DynamicProperty struct {
	Name                    string `json:"name"`
	Description             string `json:"description"`
	ExpressionLanguageScope string `json:"expressionLanguageScope"`
}

type DefinedType struct {
	Type string `json:"type"`
}

type Relationship struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

type Attribute struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}
