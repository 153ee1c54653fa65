package world

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
)

// Whereabouts returns the lines of the reader's C++ that bear on a path such as door.Lock.Code.
func (w *World) Whereabouts(path string) []lang.Whereabouts {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' })
	if len(parts) == 0 {
		return nil
	}
	o := w.Lang.Referent(parts[0])
	if l := w.labels.named(parts[0]); l != nil {
		o = l.original
	}
	if o == nil {
		return nil
	}
	return w.Lang.Whereabouts(o, parts[1:])
}
