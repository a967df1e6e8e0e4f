package api

import (
	"crypto/rand"
	"io/fs"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"
)

const (
	uiPath = "/nifi/"

	// nonceMark stands in the page and its policy for a new nonce, which the libraries that write style sheets need.
	nonceMark = "__NONCE__"
	uiPolicy  = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonceMark + "'; img-src 'self' blob: data:; " +
		"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

	pageWithoutUI = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Runnel</title>
<h1>Runnel is running</h1>
<p>Its REST API is at <code>/nifi-api</code> and <code>/runnel-api</code>.
<p>This binary was built without the web UI. To add it, install Node.js 20.19 or later, and run <code>make build</code> in Runnel's source.
`
)

// addUI adds the web UI's files, which need no login.
func (s *Server) addUI() {
	for _, path := range []string{"/", strings.TrimSuffix(uiPath, "/")} {
		s.router.Match(reads(), path, func(c echo.Context) error {
			return c.Redirect(http.StatusFound, (&call{Context: c, server: s}).root()+uiPath)
		})
	}
	s.router.Match(reads(), uiPath, s.showPage)
	if s.UI != nil {
		s.router.Match(reads(), uiPath+"assets/:name", s.showAsset, echo.WrapMiddleware(func(next http.Handler) http.Handler { return gzhttp.GzipHandler(next) }))
	}
}

func (s *Server) showPage(c echo.Context) error {
	if s.UI == nil {
		return c.HTML(http.StatusOK, pageWithoutUI)
	}
	page, err := fs.ReadFile(s.UI, "index.html")
	if err != nil {
		return err
	}
	nonce := strings.NewReplacer(nonceMark, rand.Text())
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, nonce.Replace(uiPolicy))
	return c.HTML(http.StatusOK, nonce.Replace(string(page)))
}

func (s *Server) showAsset(c echo.Context) error {
	// An asset's name has its hash. The file server drops this header from a refusal.
	c.Response().Header().Set(echo.HeaderCacheControl, "max-age=31536000, immutable")
	http.ServeFileFS(c.Response(), c.Request(), s.UI, "assets/"+c.Param("name"))
	return nil
}
