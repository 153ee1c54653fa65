package session

import (
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

// emit shows blocks, unless a replay is under way.
func (s *Session) emit(blocks ...output.Block) {
	for _, block := range blocks {
		if !s.muted && s.config.Show != nil && len(block.Rows) > 0 {
			s.config.Show(block)
		}
	}
}

// cause tells the front end of an effect, unless a replay is under way.
func (s *Session) cause(effect output.Effect) {
	if !s.muted && s.config.Effect != nil {
		s.config.Effect(effect)
	}
}

// say shows a paragraph.
func (s *Session) say(format string, args ...any) { s.emit(text.Say(format, args...)) }

// view shows the result of a view, or returns its error.
func (s *Session) view(blocks text.Blocks, err error) error {
	if err == nil {
		s.emit(blocks...)
	}
	return err
}
