package publish

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"html"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// A Server serves a site from memory. It rebuilds when a request finds that the sources have
// changed, and its pages keep asking, so they reload by themselves.
type Server struct {
	Sources fs.FS
	Build   func() (Files, error) // may return both, and the error is then shown above each page

	mu      sync.Mutex
	version string
	files   Files
	err     error
}

const versionPath = "/.version"

const reloadScript = `<script>(async function poll() {
  try {
    if (!document.hidden && await (await fetch(%q)).text() !== %q) return location.reload();
  } catch {}
  setTimeout(poll, 500);
})()</script>`

// Refresh rebuilds the site if its sources have changed.
func (s *Server) Refresh() (version string, files Files, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := fingerprint(s.Sources); now != s.version {
		s.version = now
		s.files, s.err = s.Build()
	}
	return s.version, s.files, s.err
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	version, files, err := s.Refresh()
	w.Header().Set("Cache-Control", "no-cache")
	if r.URL.Path == versionPath {
		_, _ = io.WriteString(w, version) // a reader who has left needs no answer
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	content, found := files[name]
	if !found && files[name+"/index.html"] != nil {
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
		return
	}
	if !found && (err == nil || path.Ext(name) != ".html") {
		http.NotFound(w, r)
		return
	}
	if path.Ext(name) == ".html" {
		content = fmt.Appendf(bytes.Clone(content), reloadScript, versionPath, version)
		if err != nil {
			content = fmt.Appendf(content, `<pre class="build-errors" role="alert">%s</pre>`,
				html.EscapeString(err.Error()))
		}
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// fingerprint changes when a file is added, removed or saved.
func fingerprint(sources fs.FS) string {
	sum := fnv.New64a()
	// The callback returns no error: a file that vanishes in mid-walk is just one more change.
	_ = fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // as above
		}
		if entry.IsDir() && name != "." && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			_, _ = fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return fmt.Sprint(sum.Sum64())
}
