package api

import (
	_ "embed"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
)

// lacking has a method and a path on each line: the operations of NiFi 2 that Runnel has not.
//
//go:embed lacking.txt
var lacking string

func (s *Server) addLacking() {
	const ofNiFi1 = "GET /access\nGET /access/config\nGET /access/token/expiration\nPOST /access/kerberos\n"
	for line := range strings.Lines(lacking + ofNiFi1) {
		method, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		s.router.Add(method, echoPath(nifiAPI+path), s.handler(raw(method, path, auth.Viewer, "", echo.MIMETextPlain, func(*call) error {
			return refusal.Unsupported.Errorf("Runnel does not implement %s %s%s.", method, nifiAPI, path)
		}).withoutFlow()))
	}
}
