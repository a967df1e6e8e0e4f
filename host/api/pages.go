package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/tenant"
)

const healthPath = "/healthz"

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Runnel</title>
<h1>Runnel is running</h1>
<p>Its REST API is at <code>/nifi-api</code> and <code>/runnel-api</code>.
`

// addPages adds what is outside the API, and needs no login.
func (s *Server) addPages() {
	reads := []string{http.MethodGet, http.MethodHead}
	s.router.Match(reads, healthPath, func(c echo.Context) error {
		main, err := s.Hub.Tenant(tenant.Main)
		if err == nil {
			_, err = main.Live()
		}
		if err != nil {
			return err
		}
		return c.String(http.StatusOK, "ok\n")
	})
	for _, path := range []string{"/", "/nifi", "/nifi/"} {
		s.router.Match(reads, path, func(c echo.Context) error { return c.HTML(http.StatusOK, page) })
	}
}
