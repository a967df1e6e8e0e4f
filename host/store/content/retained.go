package content

// Has says whether a claim's content is still kept, in use or in the archive.
func (s *Store) Has(c Claim) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return c.Size == 0 || s.segments[c.Extent.Segment] != nil
}
