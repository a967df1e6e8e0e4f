package content

import (
	"cmp"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

// maxActiveAge ends a segment that fills slowly, so that age limits can reach it.
const maxActiveAge = 10 * time.Minute

// Survey is the segments that can gain no more content. Any that the FlowFiles
// of the same moment do not use will never be used again.
type Survey struct {
	segments []*segment
	// NextSegment is above every segment so far.
	NextSegment uint32
}

// BeginSurvey must be called while no session commits, and before the FlowFiles
// are counted.
func (s *Store) BeginSurvey() Survey {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.active != nil && time.Since(s.active.Modified) > maxActiveAge {
		s.finishActive()
	}
	survey := Survey{NextSegment: s.next}
	for _, seg := range s.segments {
		if seg != s.active && seg.pins.Load() == 0 {
			survey.segments = append(survey.segments, seg)
		}
	}
	return survey
}

// EndSurvey archives the unused segments. Call it only once the checkpoint that
// gave the usage is durable.
func (s *Store) EndSurvey(survey Survey, usage Usage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, seg := range survey.segments {
		seg.used = usage[seg.Number]
	}
}

// Archive lists the segments that only provenance refers to, oldest first.
func (s *Store) Archive() []disk.Info {
	return s.list(func(seg *segment) bool { return seg.used == 0 })
}

// Sparse lists the segments, finished before a time, of which less than a
// quarter is in use.
func (s *Store) Sparse(before time.Time) []disk.Info {
	return s.list(func(seg *segment) bool {
		return seg.used > 0 && seg.used*4 < seg.Size && seg.Size > s.options.SegmentSize/32 && seg.Modified.Before(before)
	})
}

func (s *Store) list(match func(*segment) bool) (files []disk.Info) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, seg := range s.segments {
		if match(seg) {
			files = append(files, seg.Info)
		}
	}
	slices.SortFunc(files, func(a, b disk.Info) int { return cmp.Compare(a.Number, b.Number) })
	return files
}

// Remove deletes a segment that no FlowFile uses.
func (s *Store) Remove(number uint32) error {
	s.mu.Lock()
	delete(s.segments, number)
	s.mu.Unlock()
	return s.options.Folder.Remove(number)
}
