package world

import (
	"context"

	"github.com/replbook/replbook/ue/console/internal/limits"
)

// eventsBetweenLooks is how many of the engine's events pass between two looks at the context.
const eventsBetweenLooks = 1024

// A patience is a context for work inside a frame. Its Err lags its parent's by a number of looks, each of which
// stands for a millisecond or two of work. So an ordinary frame ends and is kept, and only a heavy one is
// abandoned.
type patience struct {
	context.Context
	looksLeft int
}

func (p *patience) Err() error {
	err := p.Context.Err()
	if err != nil && p.looksLeft > 0 {
		p.looksLeft--
		return nil
	}
	return err
}

// SetContext says what can stop the frames that run from now on. A world whose frame was abandoned has failed,
// and must be replaced.
func (w *World) SetContext(ctx context.Context) {
	const looks = 150
	w.ctx = &patience{ctx, looks}
	w.Lang.SetContext(w.ctx)
}

// checkContext abandons the engine's own work. A real network's cannot be, since nothing could restore it.
func (w *World) checkContext() {
	w.events++
	if w.events%eventsBetweenLooks == 0 && !w.IsLive() && w.ctx.Err() != nil {
		panic(limits.Refusal("stopped"))
	}
}
