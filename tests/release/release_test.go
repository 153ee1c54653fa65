package release

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
)

type memoryFiles map[string][]byte

func (m memoryFiles) ReadFile(name string) ([]byte, error) {
	if data, ok := m[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (m memoryFiles) WriteFile(name string, data []byte) error {
	m[name] = data
	return nil
}

func stored(t *testing.T, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return data
}

// requireSameWorld runs entries, whose own `expect` lines check the values, and then compares every
// packet that they sent with the release's capture.
func requireSameWorld(t *testing.T, entries ...string) {
	files := memoryFiles{"saved.repl": stored(t, "saved.repl")}
	c, err := console.New(console.Options{Files: files})
	require.NoError(t, err)
	for _, entry := range append(entries, "capture now.pcap") {
		require.NoError(t, c.Exec(t.Context(), entry), entry)
	}
	require.True(t, bytes.Equal(stored(t, "capture.pcap"), files["now.pcap"]), "the bytes on the wire have changed")
}

func TestASavedScriptSendsTheSameBytes(t *testing.T) {
	requireSameWorld(t, "load saved.repl")
}

func TestASharedLinkSendsTheSameBytes(t *testing.T) {
	data, _, _ := strings.Cut(strings.TrimPrefix(string(stored(t, "link.txt")), "#v1="), "&")
	packed, err := base64.RawURLEncoding.DecodeString(data)
	require.NoError(t, err)
	var entries []string
	require.NoError(t, json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(&entries))
	requireSameWorld(t, entries...)
}
