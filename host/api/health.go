package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/tenant"
)

const healthPath = "/healthz"

func reads() []string { return []string{http.MethodGet, http.MethodHead} }

// addHealth adds the health check, which needs no login.
func (s *Server) addHealth() {
	s.router.Match(reads(), healthPath, func(c echo.Context) error {
		main, err := s.Hub.Tenant(tenant.Main)
		if err == nil {
			_, err = main.Live()
		}
		if err != nil {
			return err
		}
		return c.String(http.StatusOK, "ok\n")
	})
}
