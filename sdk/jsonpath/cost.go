package jsonpath

import (
	"errors"
	"fmt"
	"time"
)

var (
	errTooCostly     = errors.New("the path is too costly on this document")
	errBuildsTooMuch = fmt.Errorf("%w: it builds over %d MiB", errTooCostly, baseCopied>>20)
)

const (
	// Repeated scans multiply, so a read may visit each value only so often.
	baseVisits     = 1 << 20
	visitsPerToken = 64
	// One visit may cross the whole document, so there is a clock too.
	baseTime       = 5 * time.Second
	timePerByte    = 100 * time.Nanosecond
	visitsPerCheck = 64
	// Merges and functions copy what they are given.
	baseCopied    = 64 << 20
	copiedPerByte = 2
	// A scan lists a value once for each level above it.
	listedPerByte = 16
)

// WithPulse gives the same path with pulse in place of a read's time limit. It is called
// often during long work, and ends that with its error.
func (p *Path) WithPulse(pulse func() error) *Path {
	watched := *p
	watched.pulse = pulse
	return &watched
}

func (s *shared) spend(visits int) error {
	if s.visits += visits; s.visits%visitsPerCheck != 0 {
		return nil
	} else if s.visits > baseVisits+visitsPerToken*len(s.root.doc.tokens) {
		return fmt.Errorf("%w: it visits the values too many times over", errTooCostly)
	}
	return s.checkTime()
}

// checkTime starts its clock when it is first called, which a short read never does.
func (s *shared) checkTime() error {
	switch limit := baseTime + time.Duration(len(s.root.doc.text))*timePerByte; {
	case s.pulse != nil:
		return s.pulse()
	case s.started.IsZero():
		s.started = time.Now()
	case time.Since(s.started) > limit:
		return fmt.Errorf("%w: it takes over %v", errTooCostly, limit.Round(time.Second))
	}
	return nil
}

func (s *shared) spendOnCopies(values ...Value) error {
	for _, v := range values {
		if s.copied += v.span(); s.copied > baseCopied+copiedPerByte*len(s.root.doc.text) {
			return errBuildsTooMuch
		}
	}
	return nil
}

// span is about the length of a value's text.
func (v Value) span() (bytes int) {
	switch {
	case v.kind == Array && v.list != nil:
		for _, element := range *v.list {
			bytes += element.span()
		}
		return bytes
	case v.doc == nil:
		return 0
	}
	end := len(v.doc.text)
	if next := int(v.doc.after(v.at)); next < len(v.doc.tokens) {
		end = int(v.doc.tokens[next].start)
	}
	return end - int(v.doc.tokens[v.at].start)
}
