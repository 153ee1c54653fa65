package ue

import "github.com/replbook/replbook/ue/trace"

// scheduleNextUpdate sets the time of an actor's next turn, as it takes this one.
func (d *UNetDriver) scheduleNextUpdate(info *FNetworkObjectInfo, dt float64) {
	interval := intervalOf(info.Actor.NetUpdateFrequency)
	if d.settings.UseAdaptiveNetUpdateFrequency {
		d.adaptToSilence(info)
		interval = max(interval, info.OptimalNetUpdateDelta)
	}
	info.NextUpdateTime = d.World.TimeSeconds + interval + d.World.jitter(dt)
	info.lastTurn = d.ReplicationFrame
	d.traceScheduled(info, interval, dt)
}

// adaptToSilence slows an actor that has had nothing to say for two seconds, over five more.
func (d *UNetDriver) adaptToSilence(info *FNetworkObjectInfo) {
	idle := d.World.TimeSeconds - info.LastNetReplicateTime
	if idle > 2 {
		fast, slow := updateIntervals(info.Actor)
		info.OptimalNetUpdateDelta = fast + float64((slow-fast)*min((idle-2)/5, 1))
	}
}

// adaptToSend speeds up an actor that turned out to have something to say. Aiming below the gap just
// seen shortens a busy actor's interval with each update, until rounding up to a frame undoes the gain.
func (d *UNetDriver) adaptToSend(info *FNetworkObjectInfo) {
	if gap := d.World.TimeSeconds - info.LastNetReplicateTime; gap > 0 {
		fast, slow := updateIntervals(info.Actor)
		info.OptimalNetUpdateDelta = min(max(0.7*gap, fast), slow)
		info.LastNetReplicateTime = d.World.TimeSeconds
	}
}

// updateIntervals returns the shortest and longest time between an actor's turns.
func updateIntervals(actor *AActor) (fast, slow float64) {
	fast = intervalOf(actor.NetUpdateFrequency)
	return fast, max(fast, intervalOf(actor.MinNetUpdateFrequency))
}

// intervalOf returns one over a frequency, with a limit for those that are zero, negative or not a number.
func intervalOf(frequency float32) float64 {
	const slowest = 0.001
	if frequency > slowest {
		return 1 / float64(frequency)
	}
	return 1 / slowest
}

// traceNotDue reports each wait once.
func (d *UNetDriver) traceNotDue(info *FNetworkObjectInfo) {
	if d.trace != nil && info.reportedTurn != info.lastTurn {
		info.reportedTurn = info.lastTurn
		left := info.NextUpdateTime - d.World.TimeSeconds
		d.traceGate(info.Actor, nil, trace.Decision{Gate: trace.GateNotDue, Seconds: left})
	}
}
