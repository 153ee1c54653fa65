//go:build !windows

package prompt

import (
	"os"

	"github.com/chzyer/readline"
)

// EnableEscapes has work to do only on Windows.
func EnableEscapes() (restore func()) { return func() {} }

func takesEscapes(f *os.File) bool { return IsTerminal(f) }

func (t *terminal) adapt(*readline.Config) {}
