//go:build proof

package site

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Firefox is given a page that drives the playground and posts its verdict, so no driver is needed.
func TestProofTheLiveEngineRunsInFirefox(t *testing.T) {
	program := findBrowser(t, "firefox", "firefox-esr")
	site, routes := serveLiveBook(t)
	verdict := make(chan string, 1)
	routes.HandleFunc("GET /a/book/smoke.html", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, "testdata/smoke.html")
	})
	routes.HandleFunc("POST /a/book/verdict", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		verdict <- string(text)
	})

	// With no names to look up, the browser can reach only the test's server.
	profile := t.TempDir()
	preferences := []byte(`user_pref("network.dns.disabled", true);`)
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // a hang, not a speed limit
	defer cancel()
	firefox := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, site+"smoke.html")
	firefox.Env = append(os.Environ(), "HOME="+profile)
	require.NoError(t, firefox.Start())
	exited := make(chan error, 1)
	go func() { exited <- firefox.Wait() }()
	select {
	case got := <-verdict:
		cancel()
		require.Error(t, <-exited, "it is ended by the test")
		require.Equal(t, "ran, dissected, stopped, shared, kept", got)
	case err := <-exited:
		t.Fatalf("Firefox ended without a verdict: %v", err)
	}
}
