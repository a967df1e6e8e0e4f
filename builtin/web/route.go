package web

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

func (l *listener) route(w http.ResponseWriter, r *http.Request) {
	rest, below := strings.CutPrefix(tidyPath(r.URL), l.path)
	switch id, isHold := strings.CutPrefix(rest, "/holds/"); {
	case below && isHold && r.Method == http.MethodDelete:
		if _, ok := l.admit(w, r); ok {
			l.confirm(w, id)
		}
	case !below || isHold || rest == "/healthcheck" || rest != "" && l.path != "":
		l.routeHealth(w, r)
	case r.Method == http.MethodPost:
		l.post(w, r)
	case r.Method == http.MethodHead:
		w.Header().Set("Accept-Encoding", "gzip")
		w.Header().Set("Accept", "application/flowfile-v3,application/flowfile-v2,application/flowfile-v1,application/flowfile,*/*;q=0.8")
		w.Header().Set(protocolVersion, "3")
	default:
		refuseMethod(w, r.Method)
	}
}

func (l *listener) routeHealth(w http.ResponseWriter, r *http.Request) {
	rest, below := strings.CutPrefix(tidyPath(r.URL), l.path)
	isHealth := below && rest == "/healthcheck"
	known := isHealth || below && (rest == "" || l.path == "" || strings.HasPrefix(rest, "/holds/"))
	switch reads := r.Method == http.MethodGet || r.Method == http.MethodHead; {
	case isHealth && reads:
		_, _ = io.WriteString(w, "OK") // a client that has left needs no answer
	case !known && reads:
		refuse(w, http.StatusNotFound)
	default:
		refuseMethod(w, r.Method)
	}
}

var pathParameter = regexp.MustCompile(`;[^/]*`)

// tidyPath drops a path's parameters and resolves its dot segments, as NiFi's server does.
func tidyPath(u *url.URL) string {
	if !strings.ContainsAny(u.Path, ";.") {
		return u.Path
	}
	bare, _ := url.PathUnescape(pathParameter.ReplaceAllString(u.EscapedPath(), "")) // EscapedPath is always valid
	return u.ResolveReference(&url.URL{Path: bare}).Path
}

// refuseMethod answers 501 to a method that Java's servlets do not know.
func refuseMethod(w http.ResponseWriter, method string) {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodDelete, http.MethodOptions, http.MethodTrace:
		refuse(w, http.StatusMethodNotAllowed)
	default:
		refuse(w, http.StatusNotImplemented)
	}
}

func refuse(w http.ResponseWriter, status int) { http.Error(w, http.StatusText(status), status) }
