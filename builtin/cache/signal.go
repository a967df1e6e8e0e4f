package cache

import (
	"encoding/json"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
)

const (
	defaultCounter = "default"
	// consumed is a negative count, of the signals that were taken from no counter in particular.
	consumed = "consumed"
)

// signal is a cache entry, in the JSON of NiFi's Wait and Notify.
type signal struct {
	Counts     map[string]int64  `json:"counts"`
	Attributes map[string]string `json:"attributes"`
	Releasable int64             `json:"releasableCount"`
}

func signalProperty() sdk.Property {
	return sdk.Property{Name: "Release Signal Identifier", EarlierNames: []string{"release-signal-id"}, Required: true, Expressions: sdk.FlowFileScope,
		Description: "The signal's name, which is its key in the cache."}
}

func readSignal(key string, e Entry) (s signal, err error) {
	if e.Found {
		if err := json.Unmarshal([]byte(e.Value), &s); err != nil {
			return s, fmt.Errorf("the cache's value for %q is not a signal", key)
		}
	}
	if s.Counts == nil {
		s.Counts = map[string]int64{}
	}
	if s.Attributes == nil {
		s.Attributes = map[string]string{}
	}
	return s, nil
}

func (s *signal) String() string {
	text, _ := json.Marshal(s) // these types always can be
	return string(text)
}

// count gives a counter or, given none, the sum of them all.
func (s *signal) count(counter string) (sum int64) {
	if counter != "" {
		return s.Counts[counter]
	}
	for _, n := range s.Counts {
		sum += n
	}
	return sum
}

// release trades signals for passage, and says how many of the waiting FlowFiles may pass.
func (s *signal) release(counter string, price, perPrice int64, waiting int) int {
	if s.Releasable < int64(waiting) {
		have := s.count(counter)
		if s.Releasable += have / price * perPrice; counter != "" {
			s.Counts[counter] = have % price
		} else {
			s.Counts[consumed] -= have - have%price
		}
	}
	passing := max(min(s.Releasable, int64(waiting)), 0)
	s.Releasable -= passing
	return int(passing)
}
