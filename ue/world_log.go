package ue

import (
	"fmt"
	"os"

	"github.com/replbook/replbook/ue/trace"
)

// Warn reports a mistake about an object, as the engine reports its own: to the trace and the log of its world.
func Warn(about Object, text string) { WorldOf(about).warn(about, text) }

// warn reports a mistake that Unreal would accept and log.
func (w *UWorld) warn(about Object, text string) {
	if w == nil {
		return
	}
	if w.trace != nil {
		w.trace(trace.Warning{Object: traced(about), Text: text})
	}
	w.logWarning(about, text)
}

// logWarning is warn for a mistake that the trace hears of through an event of its own.
func (w *UWorld) logWarning(about Object, text string) {
	out := w.config.Log
	if out == nil && w.trace != nil {
		return
	}
	if out == nil {
		out = os.Stderr
	}
	if o := traced(about); o != nil {
		text = o.GetName() + ": " + text
	}
	line := w.log.admit(text, w.TimeSeconds)
	if line != "" {
		fmt.Fprintln(out, "LogNet: Warning:", printable(line)) // a log that cannot be written must not stop the game
	}
}

// A warningLog keeps a mistake that is made in every frame, or a stranger who provokes many, from flooding the log.
type warningLog struct {
	written map[string]bool // in this period; at most maxWarnings+1
	until   float64         // when the period ends
}

const (
	warningPeriod = 10 // seconds
	maxWarnings   = 100
)

// admit returns the line to write for a warning, or "" for none.
func (l *warningLog) admit(text string, now float64) string {
	if now >= l.until {
		l.written, l.until = map[string]bool{}, now+warningPeriod
	}
	if l.written[text] || len(l.written) > maxWarnings {
		return ""
	}
	l.written[text] = true
	if len(l.written) > maxWarnings {
		return fmt.Sprintf("there are more than %d warnings in %d s; the rest are left out", maxWarnings, warningPeriod)
	}
	return text
}
