package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheck(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "My Game")
	require.NoError(t, os.Mkdir(folder, 0o777))
	header, source := filepath.Join(folder, "Door.h"), filepath.Join(folder, "Door.cpp")
	require.NoError(t, os.WriteFile(header, []byte("\uFEFF// 门\r\nUCLASS()\r\nclass ADoor : public APawn {\r\n"+
		"UPROPERTY(Replicated) bool bOpen;\r\n};\r\n"), 0o666))
	require.NoError(t,
		os.WriteFile(source, []byte("void ADoor::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& L) "+
			"const { Super::GetLifetimeReplicatedProps(L); }"), 0o666))
	check := func(args ...string) (string, error) {
		out, err := os.Create(filepath.Join(t.TempDir(), "out"))
		require.NoError(t, err)
		defer func(old *os.File) { os.Stdout = old; out.Close() }(os.Stdout)
		os.Stdout = out
		failure := checkCommand.start(args)
		text, err := os.ReadFile(out.Name())
		require.NoError(t, err)
		return string(text), failure
	}

	text, err := check(folder, header, "-json")
	assert.ErrorIs(t, err, errMistakes)
	var report struct {
		Files    int
		Findings []struct{ Line, Clinic int }
	}
	require.NoError(t, json.Unmarshal([]byte(text), &report))
	assert.Equal(t, 2, report.Files)
	assert.Equal(t, []struct{ Line, Clinic int }{{4, 26}}, report.Findings)

	text, err = check(header)
	assert.NoError(t, err)
	assert.Contains(t, text, "No mistake found.")

	_, err = check(filepath.Join(folder, "Nothing"))
	assert.ErrorContains(t, err, "Nothing is neither a file of C++ nor a folder")
}
