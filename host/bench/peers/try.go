package peers

import "context"

// RunnerVersion is the NiFi release whose test runner and processors TryNiFi uses.
const RunnerVersion = "2.6.0"

// Trial is one run of one of NiFi's standard processors.
type Trial struct {
	// Type is the full class name.
	Type string `json:"type"`
	// Properties go by name or by display name.
	Properties map[string]string `json:"properties,omitempty"`
	// The processor is triggered once for each of Inputs, or once if there are none.
	Inputs []FlowFile `json:"inputs,omitempty"`
}

// FlowFile goes into a Trial, or comes out by a Relationship.
type FlowFile struct {
	Relationship string            `json:"relationship,omitempty"`
	Attributes   map[string]string `json:"attributes,omitempty"`
	Content      []byte            `json:"content,omitempty"`
}

// Outcome is what came of a Trial.
type Outcome struct {
	// Outputs are in order of relationship, and then of transfer.
	Outputs []FlowFile `json:"outputs"`
	// Invalid is NiFi's reason not to start, and Error what the processor threw.
	Invalid string `json:"invalid"`
	Error   string `json:"error"`
}

// TryNiFi runs the trials in NiFi's test runner, all in one JVM.
func TryNiFi(ctx context.Context, trials []Trial) (outcomes []Outcome, err error) {
	program := javaProgram{main: "TestRunnerTrials", artifacts: []string{
		"org.apache.nifi:nifi-mock:" + RunnerVersion + ":jar",
		"org.apache.nifi:nifi-standard-processors:" + RunnerVersion + ":jar",
		"org.apache.nifi:nifi-framework-api:" + RunnerVersion + ":jar",
		"org.apache.nifi:nifi-standard-services-api-nar:" + RunnerVersion + ":nar",
		"org.apache.nifi:nifi-standard-shared-nar:" + RunnerVersion + ":nar",
	}}
	err = program.ask(ctx, trials, &outcomes)
	return outcomes, err
}
