package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/walkthroughs"
)

// installed is the program as "go install" leaves it.
var installed string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "replrepl")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	installed = filepath.Join(dir, "replrepl.exe") // Windows needs the suffix, and nothing else minds it
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", installed, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// command prepares the installed program to run in dir. It ends with the test, or after a minute.
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, installed, args...)
	cmd.Dir = dir
	return cmd
}

func replrepl(t *testing.T, dir, stdin string, args ...string) (output string, exitCode int) {
	t.Helper()
	cmd := command(t, dir, args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return string(out), cmd.ProcessState.ExitCode()
}

func TestInAnEmptyDirectory(t *testing.T) {
	const lossy = "spawn Weapon gun\nsettle\nnet PktLoss=50\ngun.Ammo = 1\nstep 2\non c1 expect gun.Ammo == 1\n"
	for _, c := range []struct {
		args, stdin string
		exitCode    int
		output      string
	}{
		{"", "spawn Weapon gun\nsettle\non c1 print(gun.Ammo + 12)\n", 0, `\b42\n`},
		{"", "\nexpect 1 == 2\n", 1, "stdin:2: "},
		{"run -", "\n\nspwan Weapon gun\n", 2, "stdin:3: "},
		{"", "source FBitWriter\n", 0, "type FBitWriter struct"},
		{"", "spawn Weapon gun\nsave a.repl\nreset\nload a.repl\nexpect gun.Ammo == 30\n", 0, "a.repl"},
		{"run -seeds 1..3", "expect true\n", 0, "passes under all 3 seeds"},
		{"run - -seeds 1..20", lossy, 1, `fails under 1?\d of 20 seeds`},
		{"run -seeds 1..2", "spwan\n", 2, "fails under 2 of 2 seeds: 1 2"},
		{"run -with engine=5.5", "cvar net.IsPushModelEnabled\nnew engine=5.0\n", 0, `(?s)Enabled = 0.*engine 5\.5`},
		{"run -with engine=7", "step\n", 2, `-with "engine=7": unknown engine`},
		{"serve -engine 7", "", 2, "use 4.21, 5.0 or 5.5"},
		{"run -seeds 5..1", "", 2, "a rising range"},
		{"run absent.repl", "", 2, "absent.repl"},
		{"rnu", "", 2, `no command "rnu"`},
		{"help run", "", 0, "usage: replrepl run"},
		{"exercise check", "", 2, "no exercise is started"},
		{"exercise start 99", "", 2, "no exercise 99"},
	} {
		t.Run(c.args+" "+c.stdin, func(t *testing.T) {
			t.Parallel()
			output, exitCode := replrepl(t, t.TempDir(), c.stdin, strings.Fields(c.args)...)
			assert.Equal(t, c.exitCode, exitCode, output)
			assert.Regexp(t, c.output, output)
			assert.NotContains(t, output, "\x1b", "colour is for terminals")
		})
	}
}

func TestAnExerciseFromAnEmptyDirectory(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output, exitCode := replrepl(t, dir, "", "exercise", "start", "1")
	require.Zero(t, exitCode, output)
	place := regexp.MustCompile(`(\S+\.go):\d+: `).FindStringSubmatch(output)
	require.NotNil(t, place, output)
	blanked, err := os.ReadFile(filepath.Join(dir, defaultCopyDir, place[1]))
	require.NoError(t, err)
	assert.Contains(t, string(blanked), "// Exercise 1.1: ")

	// Files that a user leaves at the top of a checkout stay out of the program.
	top := filepath.Join(dir, defaultCopyDir)
	require.NoError(t, os.Mkdir(filepath.Join(top, "Exercises"), 0o777))
	for _, stray := range []string{"Exercises/go.mod", "Match.pcapng"} {
		require.NoError(t, os.WriteFile(filepath.Join(top, stray), []byte("module stray\n"), 0o666))
	}
	embedded, err := exec.Command("go", "-C", top, "list", "-f", "{{.EmbedFiles}}", ".").CombinedOutput()
	require.NoError(t, err, string(embedded))
	assert.NotContains(t, string(embedded), "Match.pcapng")
	assert.Contains(t, string(embedded), "ORIGINALS.zip", "a copy's own program can make a whole copy")

	for _, want := range []string{"^Hint 1 ", "^Hint 2 ", "^Hint 3 ", "^There are no more"} {
		output, _ = replrepl(t, top, "", "exercise", "hint")
		assert.Regexp(t, want, output)
	}

	inside := filepath.Join(dir, defaultCopyDir, "tests", "ch01")
	output, exitCode = replrepl(t, inside, "", "exercise", "solution", "-apply")
	require.Zero(t, exitCode, output)
	output, _ = replrepl(t, inside, "", "exercise", "list", "1")
	assert.Regexp(t, `1\.1 +skipped`, output)
}

func TestTheTourIsBuiltIn(t *testing.T) {
	t.Parallel()
	lessons, err := walkthroughs.Tours()
	require.NoError(t, err)
	require.NotEmpty(t, lessons)
	output, exitCode := replrepl(t, t.TempDir(), "tour 1\n")
	assert.Zero(t, exitCode, output)
	assert.Contains(t, output, lessons[0].Title)
}
