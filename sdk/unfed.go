package sdk

// IsSource says whether no other component feeds a session's processor. One whose
// input is [InputAllowed] learns from it whether to work without a FlowFile.
func IsSource(s Session) bool {

	return s.IsSource()
}
