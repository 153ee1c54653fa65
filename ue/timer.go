package ue

import (
	"container/heap"
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// FTimerManager calls functions later. Each world has its own, which runs by that world's clock: no timer
// replicates, and none outlives its object.
type FTimerManager struct {
	world  *UWorld
	queue  timerQueue
	serial int                  // how many timers have been set, which orders those that are due together
	named  map[timerName]*timer // the active timers that were set by a function's name
}

// An FTimerHandle names a timer. Its zero value names none.
type FTimerHandle struct{ timer *timer }

// FTimerManagerTimerParameters are a timer's less usual settings.
type FTimerManagerTimerParameters struct {
	BLoop            bool
	BMaxOncePerFrame bool    // a long frame makes one call, and not as many as fit
	FirstDelay       float32 // if above 0, it stands for the rate until the first call
	FunctionName     string  // the owner's function that the callback calls, for the trace and FindTimerByFunctionName
}

type timerName struct {
	object   *UObject // nil if the timer belongs to none
	function string   // for the trace; empty if a Go func was given
}

// A timer is active from when it is set until it is cleared, or its last call begins.
type timer struct {
	timerName
	FTimerManagerTimerParameters
	callback func()
	rate     float64
	due      float64 // by the world's clock
	serial   int
	index    int // in the queue, or -1 while it is out to be fired
	active   bool
}

// maxCallsPerFrame keeps a looping timer with a tiny rate from hanging the game.
const maxCallsPerFrame = 1000

// GetTimerManager returns this machine's timers.
func (w *UWorld) GetTimerManager() *FTimerManager { return &w.timers }

// GetWorldTimerManager returns the timers of the actor's world.
func (a *AActor) GetWorldTimerManager() *FTimerManager { return a.world.GetTimerManager() }

// SetTimer has callback run in rate seconds, unless its owner has been destroyed by then. It replaces the
// timer that the handle had. A rate of 0 or less only clears that one.
func (m *FTimerManager) SetTimer(handle *FTimerHandle, owner Object, callback func(), rate float32, loop bool) {
	m.SetTimerWithParameters(handle, owner, callback, rate, FTimerManagerTimerParameters{BLoop: loop})
}

// SetTimerWithParameters is Unreal's other form of SetTimer.
func (m *FTimerManager) SetTimerWithParameters(handle *FTimerHandle, owner Object, callback func(), rate float32,
	parameters FTimerManagerTimerParameters,
) {
	t := &timer{FTimerManagerTimerParameters: parameters, callback: callback, rate: float64(rate)}
	t.timerName = timerName{object.Base(owner), parameters.FunctionName}
	m.set(handle, t)
}

func (m *FTimerManager) set(handle *FTimerHandle, t *timer) {
	m.ClearTimer(handle)
	if !(t.rate > 0) { // written so that NaN fails too
		return
	}
	t.due = m.world.TimeSeconds + t.rate
	if t.FirstDelay > 0 {
		t.due = m.world.TimeSeconds + float64(t.FirstDelay)
	}
	m.serial++
	t.serial, t.active, handle.timer = m.serial, true, t
	heap.Push(&m.queue, t)
	if t.function != "" {
		m.named[t.timerName] = t
	}
	m.trace(t, trace.TimerSet)
}

// SetTimerByFunctionName is Blueprint's node. The function is owner's, is spelt exactly, and has no parameters.
// It has one timer, so setting it again starts the wait again.
func (m *FTimerManager) SetTimerByFunctionName(owner Object, function string, rate float32, loop bool) error {
	name := timerName{object.Base(owner), function}
	callback := name.callback()
	if callback == nil {
		return fmt.Errorf("the timer's object has no function %s that takes no parameters", function)
	}
	handle := FTimerHandle{m.named[name]}
	t := &timer{timerName: name, callback: callback, rate: float64(rate)}
	t.BLoop = loop
	m.set(&handle, t)
	return nil
}

// callback returns a call of the named function, or nil if there can be none.
func (n timerName) callback() func() {
	if n.object == nil {
		return nil
	}
	if fn := n.object.GetClass().FindFunction(n.function); fn != nil && len(fn.PropertyLink) == 0 {
		return func() { n.object.ProcessEvent(fn) }
	}
	method := reflect.ValueOf(n.object.Self()).MethodByName(n.function)
	if method.IsValid() && method.Type().NumIn() == 0 {
		return func() { method.Call(nil) }
	}
	return nil
}

// FindTimerByFunctionName returns the handle of what SetTimerByFunctionName set.
func (m *FTimerManager) FindTimerByFunctionName(owner Object, function string) FTimerHandle {
	return FTimerHandle{m.named[timerName{object.Base(owner), function}]}
}

// ClearTimer cancels the handle's timer, if it has one.
func (m *FTimerManager) ClearTimer(handle *FTimerHandle) {
	if t := handle.timer; t != nil && t.active {
		m.end(t)
		m.trace(t, trace.TimerCleared)
	}
	handle.timer = nil
}

// IsTimerActive reports whether the handle's timer has a call still to make.
func (m *FTimerManager) IsTimerActive(handle FTimerHandle) bool {
	return handle.timer != nil && handle.timer.isAlive()
}

// GetTimerRemaining returns the seconds until that call, or -1 if there is none.
func (m *FTimerManager) GetTimerRemaining(handle FTimerHandle) float32 {
	if !m.IsTimerActive(handle) {
		return -1
	}
	return float32(max(handle.timer.due-m.world.TimeSeconds, 0))
}

func (t *timer) isAlive() bool {
	return t.active && (t.object == nil || !t.object.IsPendingKill())
}

// tick runs after the actors' ticks. What is due is taken out first, so that a timer set by one of these calls
// waits for the next frame, however short it is.
func (m *FTimerManager) tick() {
	var due []*timer
	for len(m.queue) > 0 && m.world.reached(m.queue[0].due) {
		due = append(due, heap.Pop(&m.queue).(*timer))
	}
	for _, t := range due {
		m.fire(t)
		if t.isAlive() {
			heap.Push(&m.queue, t)
		} else {
			m.end(t)
		}
	}
}

// fire makes each call that has come due. The next is counted from when this one was due, and not from now, so
// a looping timer does not drift with the frame rate.
func (m *FTimerManager) fire(t *timer) {
	for calls := 1; t.isAlive() && m.world.reached(t.due); calls++ {
		t.due += t.rate
		if !t.BLoop {
			m.end(t)
		}
		m.trace(t, trace.TimerFired)
		t.callback()
		if m.world.reached(t.due) && (t.BMaxOncePerFrame || calls == maxCallsPerFrame) {
			t.due = m.world.TimeSeconds + t.rate
			return
		}
	}
}

func (m *FTimerManager) end(t *timer) {
	t.active = false
	if t.index >= 0 {
		heap.Remove(&m.queue, t.index)
	}
	if m.named[t.timerName] == t {
		delete(m.named, t.timerName)
	}
}

func (m *FTimerManager) trace(t *timer, action trace.TimerAction) {
	if m.world.trace == nil {
		return
	}
	event := trace.Timer{Object: traced(t.object), Function: t.function, Action: action, Loops: t.BLoop}
	event.Seconds = max(m.GetTimerRemaining(FTimerHandle{t}), 0)
	m.world.trace(event)
}
