package grant

import "path/filepath"

// resolve makes a path absolute, and follows the links in as much of it as exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return followLinks(path)
}

func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent, name := filepath.Split(path)
	if name == "" {
		return path
	}
	return filepath.Join(followLinks(parent[:max(len(parent)-1, 1)]), name)
}

func contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
