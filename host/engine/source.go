package engine

// IsSource answers [sdk.IsSource].
func (s *session) IsSource() bool { return s.wiring.source }
