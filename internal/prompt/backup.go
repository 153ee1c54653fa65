package prompt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const backupsKept = 20

// A backup keeps a session's world on disk as a script, so that no way of leaving loses it: a stray Ctrl-D, a
// closed window, a crash. Each session has a file of its own, and their names sort by age.
type backup struct {
	file   string
	newest chan []string // holds the history that has yet to be written; the prompt never waits for the disk
	writer sync.WaitGroup
	saved  bool // the last write worked; read it only after the writer ends
}

// startBackup also returns the latest backup of an earlier session, or "".
func startBackup(dir string) (b *backup, previous string) {
	entries, _ := os.ReadDir(dir) // without the folder, there are none
	var older []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, "world-") && strings.HasSuffix(name, ".repl") {
			previous = filepath.Join(dir, name)
			older = append(older, previous)
		}
	}
	for _, file := range older[:max(0, len(older)-backupsKept)] {
		os.Remove(file)
	}
	name := fmt.Sprintf("world-%s-%d.repl", time.Now().UTC().Format("20060102-150405"), os.Getpid())
	b = &backup{file: filepath.Join(dir, name), newest: make(chan []string, 1)}
	if dir != "" {
		b.writer.Go(b.write)
	}
	return b, previous
}

// keep ignores an empty history, so that what came before a `reset` stays.
func (b *backup) keep(history []string) {
	if len(history) == 0 {
		return
	}
	select {
	case <-b.newest:
	default:
	}
	b.newest <- history
}

func (b *backup) write() {
	for history := range b.newest {
		script := "reset\n" + strings.Join(history, "\n") + "\n"
		b.saved = diskFiles{}.WriteFile(b.file, []byte(script)) == nil
	}
}

// finish reports whether the file holds the last history that was kept.
func (b *backup) finish() bool {
	close(b.newest)
	b.writer.Wait()
	return b.saved
}
