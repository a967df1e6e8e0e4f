// Package web holds the built web UI, if it was built before the binary was.
package web

import (
	"embed"
	"io/fs"
)

//go:embed all:static
var static embed.FS

// Files gives index.html and its assets, or nil in a build without them.
func Files() fs.FS {
	if _, err := fs.Stat(static, "static/app/index.html"); err != nil {
		return nil
	}
	app, _ := fs.Sub(static, "static/app") // the path is valid
	return app
}
