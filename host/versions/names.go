package versions

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

const (
	extension = ".json"

	maxNameSize = 200
	// maxTextSize limits a comment or a description.
	maxTextSize = 64 << 10
)

// unsafeName matches what some file system would take for another name, or for .git.
// NiFi also hides the folders that start with a dot.
var unsafeName = regexp.MustCompile(`^[. ]|[. ]$|[/\\\p{Cc}\p{Cf}]|~\d`)

func isName(name string) bool {
	return name != "" && len(name) <= maxNameSize && utf8.ValidString(name) && !unsafeName.MatchString(name)
}

func checkName(of, name string) error {
	if isName(name) {
		return nil
	}
	return failure(ErrInvalid, "%.*q cannot name a %s: a name has 1 to %d bytes, no slash, control character or ~ before a digit, and no dot or space at either end",
		maxNameSize, name, of, maxNameSize)
}

func (l Location) check() error {
	return cmp.Or(checkName("bucket", l.Bucket), checkName("flow", l.FlowID))
}

func (l Location) file() file { return file{l.Bucket, l.FlowID + extension} }

func checkBranch(branch string) error {
	if len(branch) > maxNameSize || branch == "HEAD" || plumbing.NewBranchReferenceName(branch).Validate() != nil {
		return failure(ErrInvalid, "%.*q cannot name a Git branch", maxNameSize, branch)
	}
	return nil
}

func checkText(what, text string) error {
	if len(text) > maxTextSize || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return failure(ErrInvalid, "the %s must be text of at most %d KB", what, maxTextSize>>10)
	}
	return nil
}

func splitPath(path string) ([]string, error) {
	if path = strings.Trim(path, "/"); path == "" {
		return nil, nil
	}
	folders := strings.Split(path, "/")
	for _, folder := range folders {
		// Unlike a bucket, it may be hidden.
		if name, hidden := strings.CutPrefix(folder, "."); !isName(name) || hidden && strings.HasPrefix(strings.ToLower(name), "git") {
			return nil, failure(ErrInvalid, "%q cannot be a folder of the repository path", folder)
		}
	}
	return folders, nil
}

var (
	spaces   = regexp.MustCompile(`[\s\v]`)
	notForID = regexp.MustCompile(`[^a-zA-Z0-9-]`)
	hyphens  = regexp.MustCompile(`-+`)
)

// FlowID is the ID that NiFi gives a flow of this name. It is empty if the name
// has no ASCII letter, digit, hyphen or inner space.
func FlowID(name string) string {
	name = strings.TrimFunc(name, func(r rune) bool { return r <= ' ' })
	return hyphens.ReplaceAllString(notForID.ReplaceAllString(spaces.ReplaceAllString(name, "-"), ""), "-")
}

// openRemote never quotes the URL, which may hold a password.
func openRemote(options Options) (*gitstore.Remote, error) {
	u, err := url.Parse(options.URL)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, failure(ErrInvalid, "a repository's URL must be of the form https://HOST/PATH or http://HOST/PATH")
	case strings.ContainsAny(options.URL, "@?#"):
		return nil, failure(ErrInvalid, "a repository's URL may not hold credentials or a query; give the user name and password apart from it")
	case options.Dial == nil:
		return nil, failure(ErrInvalid, "a remote registry needs a dialer")
	}
	return gitstore.NewRemote(gitstore.Access{
		// Servers that take a token ask for a user name all the same.
		URL: strings.TrimRight(u.String(), "/"), Username: cmp.Or(options.Username, "git"), Password: options.Password,
		Dial: options.Dial, TLS: options.TLS,
	})
}
