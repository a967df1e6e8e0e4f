package peers

import (
	"context"
	"time"
)

// ExpressionVersion is the NiFi release whose expression engine TimeExpressions uses.
const ExpressionVersion = "2.8.0"

// Timing is an expression's value and cost.
type Timing struct {
	Value       string  `json:"value"`
	Nanoseconds float64 `json:"nanoseconds"`
}

// TimeExpressions prepares each text, warms them all up, and then times each for a while.
func TimeExpressions(ctx context.Context, texts []string, attributes map[string]string, each time.Duration) (timings []Timing, err error) {
	program := javaProgram{main: "ExpressionTimes", artifacts: []string{
		"org.apache.nifi:nifi-expression-language:" + ExpressionVersion + ":jar",
		"org.apache.nifi:nifi-api:2.6.0:jar",
		"org.slf4j:slf4j-api:2.0.17:jar",
	}}
	err = program.ask(ctx, map[string]any{"texts": texts, "attributes": attributes, "nanoseconds": each}, &timings, "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
	return timings, err
}
