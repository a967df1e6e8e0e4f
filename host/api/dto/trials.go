package dto

// ExpressionFunction has no Subject if it starts an expression. Optional counts its last arguments.
type ExpressionFunction struct {
	Name      string   `json:"name"`
	Help      string   `json:"help"`
	Arguments []string `json:"arguments"`
	Optional  int      `json:"optional"`
	Repeats   bool     `json:"repeats"`
	Subject   string   `json:"subject,omitzero"`
	Result    string   `json:"result"`
}

type ExpressionFunctions struct {
	Functions []ExpressionFunction `json:"functions"`
}

// Sample is a FlowFile to try things on. With a UUID, a trial takes the content of that queued one. Times are Unix milliseconds.
type Sample struct {
	ConnectionID string            `json:"connectionId,omitzero"`
	UUID         string            `json:"uuid,omitzero"`
	Attributes   map[string]string `json:"attributes"`
	Content      string            `json:"content,omitzero"`
	ID           uint64            `json:"id,omitzero"`
	Size         int64             `json:"size,omitzero"`
	Entered      int64             `json:"entered,omitzero"`
	LineageStart int64             `json:"lineageStart,omitzero"`
	Queued       int64             `json:"queued,omitzero"`
}

type Samples struct {
	Samples []Sample `json:"samples"`
}

type EvaluationRequest struct {
	Expression string  `json:"expression"`
	Sample     *Sample `json:"sample,omitzero"`
}

// Evaluation has a Result or a Problem. Failed means that the text is valid, but not for this sample.
type Evaluation struct {
	Result    string `json:"result"`
	Truncated bool   `json:"truncated"`
	Problem   string `json:"problem,omitzero"`
	Failed    bool   `json:"failed"`
	Column    int    `json:"column,omitzero"`
}

// TrialRequest has the settings that differ from the saved ones. Consent lets the processor act outside the flow.
type TrialRequest struct {
	Config  ProcessorConfigDTO `json:"config"`
	Sample  *Sample            `json:"sample,omitzero"`
	Consent bool               `json:"consent"`
}

// Trial did not run if it has Problems or NeedsConsent. Outputs are the first of Total.
type Trial struct {
	Problems     []string      `json:"problems"`
	NeedsConsent bool          `json:"needsConsent"`
	Outputs      []TrialOutput `json:"outputs"`
	Total        int64         `json:"total"`
	Kept         bool          `json:"kept"`
	TimedOut     bool          `json:"timedOut"`
	Log          []TrialLine   `json:"log"`
}

// TrialOutput has the start of its Content.
type TrialOutput struct {
	Relationship string            `json:"relationship"`
	Attributes   map[string]string `json:"attributes"`
	Size         int64             `json:"size"`
	Content      []byte            `json:"content"`
}

type TrialLine struct {
	Level   string `json:"level"`
	Message string `json:"message"`
}
