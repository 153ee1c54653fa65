//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	ctrlC = "\x03"
	ctrlD = "\x04"
	ctrlR = "\x12"
	up    = "\x1b[A"
)

// A user sits at the program's prompt, on a real pseudo-terminal.
type user struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	screen string // everything printed
	seen   int    // how much of screen await has passed
}

func sitDown(t *testing.T, home string, env ...string) *user {
	u := launch(t, command(t, home), env...)
	u.await("Type `tour`.")
	u.await("server> ")
	return u
}

func launch(t *testing.T, cmd *exec.Cmd, env ...string) *user {
	u, home := &user{t: t, cmd: cmd}, cmd.Dir
	u.cmd.Env = append([]string{"HOME=" + home, "TERM=xterm", "PATH=" + os.Getenv("PATH")}, env...)
	var err error
	u.pty, err = pty.StartWithSize(u.cmd, &pty.Winsize{Rows: 40, Cols: 120})
	require.NoError(t, err)
	t.Cleanup(func() { u.pty.Close() })
	return u
}

func (u *user) press(keys string) {
	_, err := u.pty.WriteString(keys)
	require.NoError(u.t, err)
}

// await reads until text appears. If it never does, command's time limit ends the wait.
func (u *user) await(text string) {
	u.t.Helper()
	buffer := make([]byte, 4096)
	for !strings.Contains(u.screen[u.seen:], text) {
		n, err := u.pty.Read(buffer)
		require.NoError(u.t, err, "waiting for %q in %q", text, u.screen[u.seen:])
		u.screen += string(buffer[:n])
	}
	u.seen += strings.Index(u.screen[u.seen:], text) + len(text)
}

// enter presses keys, and waits for a reply and then the next prompt.
func (u *user) enter(keys, reply string) {
	u.t.Helper()
	u.press(keys)
	u.await(reply)
	u.await("server> ")
}

func (u *user) leave() {
	u.press(ctrlD)
	u.await("\n")
	require.NoError(u.t, u.cmd.Wait())
}

func TestCompletionAndContinuation(t *testing.T) {
	t.Parallel()
	u := sitDown(t, t.TempDir())
	u.press("spaw\t Weap\t shotgun")
	u.await("shotgun")
	u.enter("\r", "spawned")
	u.press("shotg\t.Amm\t + 1000")
	u.await("1000")
	u.enter("\r", "1030")
	u.enter("spawn\tWeapon\tpasted\r", "spawned")
	u.press("if true {\r")
	u.await("... ")
	u.enter("\tprint(6 * 707)\r}\r", "4242")
	assert.Contains(t, u.screen, "\x1b[1mserver> ")
	u.leave()
}

func TestHistoryIsKeptBetweenRuns(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	u := sitDown(t, home)
	u.enter("111 * 3\r", "333")
	u.enter("202 * 4\r", "808")
	u.leave()

	u = sitDown(t, home, "NO_COLOR=1")
	u.enter(up+"\r", "808")
	assert.NotRegexp(t, `\x1b\[[0-9;]*m`, u.screen)
	u.enter(ctrlR+"111\r", "333")
	u.leave()
}

func TestCtrlCKeepsTheWorld(t *testing.T) {
	t.Parallel()
	u := sitDown(t, t.TempDir())
	u.press("class Clock : Actor { var N int; func Tick(dt float) { N++; if N == 3 { print(N * 1111) } } }\r")
	u.press("spawn Clock clock\rrun 3000s\r")
	u.await("3333")
	u.enter(ctrlC, "stopped after")
	u.enter("if clock.N >= 3 { print(5 * 101) }\r", "505")

	u.press("if true {\r")
	u.await("... ")
	u.enter(ctrlC, "^C")
	u.enter(ctrlC, "To leave")
	u.leave()
}

func TestEditRunsTheUsersEditor(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	editor := filepath.Join(home, "editor.sh")
	const script = `echo "ready $((7 * 7))"; read -r line; echo "$line" >> "$1"`
	require.NoError(t, os.WriteFile(editor, []byte(script), 0o666))
	u := sitDown(t, home, "EDITOR=sh "+editor)
	u.press("spawn Weapon gun\redit\r")
	u.await("ready 49")
	u.enter("gun.Ammo = 7\r", "= 7")
	u.enter("gun.Ammo * 1001\r", "7007")
	u.leave()
}

func TestStrayKeysKeepTheWorld(t *testing.T) {
	t.Parallel()
	u := sitDown(t, t.TempDir())
	u.enter("spawn Weapon gun\r", "spawned")
	for _, key := range []string{"\x1b[3~", "\x00", "\x1a", "\x1c", "\x1b"} { // Delete, Ctrl-Space, -Z and -\, Esc
		u.press(key)
		u.enter("float(gun.Ammo * 101)\r", "3030")
	}
	u.leave()
}

func TestTheWorldOutlivesTheProgram(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	u := sitDown(t, home)
	u.enter("spawn Weapon gun Ammo=7\r", "spawned")
	u.enter("reset\r", "\n")
	u.press(ctrlD)
	u.await("To have this world back")
	require.NoError(t, u.cmd.Wait())

	u = sitDown(t, home)
	offer := regexp.MustCompile(`last world back: (load .*\.repl)`).FindStringSubmatch(u.screen)
	require.NotNil(t, offer, u.screen)
	u.enter(offer[1]+"\r", "spawned")
	u.enter("gun.Ammo * 1001\r", "7007")
	u.leave()
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	const old = "# yesterday's work\n"
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a"), []byte(old), 0o666))
	for _, entry := range []string{"save a overwrite", "capture a overwrite"} {
		cmd := exec.Command("sh", "-c", `ulimit -f 0; exec "$0"`, installed) // no file may grow
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(entry)
		output, _ := cmd.CombinedOutput()
		assert.Contains(t, string(output), "a was not written: ")
		text, err := os.ReadFile(filepath.Join(dir, "a"))
		require.NoError(t, err)
		assert.Equal(t, old, string(text))
		left, _ := os.ReadDir(dir)
		assert.Len(t, left, 1)
	}
}

func TestProseFitsTheWindowAndQuitLeaves(t *testing.T) {
	t.Parallel()
	u := sitDown(t, t.TempDir(), "NO_COLOR=1")
	require.NoError(t, pty.Setsize(u.pty, &pty.Winsize{Rows: 40, Cols: 50}))
	u.press("help quit\r")
	u.await("Ctrl-D also leaves. Ctrl-C stops a long command\r\n")
	u.press("print(6 * 707); quit\r")
	u.await("4242")
	require.NoError(t, u.cmd.Wait())
}
