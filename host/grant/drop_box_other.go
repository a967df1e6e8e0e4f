//go:build !linux

package grant

func openDropBox(_, _ string, refusal error) (root, error) { return nil, refusal }
