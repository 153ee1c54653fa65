package ue

import (
	"errors"

	"github.com/replbook/replbook/ue/trace"
)

// FWorldContext is what a machine keeps from one map to the next. Unreal makes a new UWorld for each map, and this
// points at the current one. Here the one UWorld is emptied and filled again.
type FWorldContext struct {
	LastURL       FURL // where this machine is, or is connecting to
	LastRemoteURL FURL // the last server that it connected to

	// TravelURL, if set, is where the machine goes in the next frame.
	TravelURL *FURL
	// NextURL, if set, is where a server goes at nextSwitch, once its clients have had time to hear of it.
	NextURL    *FURL
	nextSwitch float64

	SeamlessTravelHandler FSeamlessTravelHandler

	finishLoad func() // set for as long as a blocking load lasts
	loadedAt   float64
}

// GetWorldContext returns where the machine is and where it is going. The caller must not change it.
func (w *UWorld) GetWorldContext() *FWorldContext { return &w.context }

// IsTravelling reports whether this machine is about to leave its map, or is loading another.
func (w *UWorld) IsTravelling() bool {
	c := &w.context
	return c.TravelURL != nil || c.NextURL != nil || w.isBlocked() || w.IsInSeamlessTravel()
}

// OpenLevel takes this machine alone to a map or a server, in the next frame. A client leaves its server, and a
// server drops its clients. A host goes on listening only if the URL has "?listen".
func (w *UWorld) OpenLevel(url string) error { return w.SetClientTravel(url, TRAVEL_Absolute) }

// Disconnect leaves the game, for one of this machine's own in the first map.
func (w *UWorld) Disconnect() error { return w.OpenLevel(string(FirstMap)) }

// Reconnect logs in again to the last server, with the same options.
func (w *UWorld) Reconnect() error {
	if w.context.LastRemoteURL.Host == "" {
		return errors.New("this machine has never connected to a server")
	}
	return w.OpenLevel(w.context.LastRemoteURL.Host)
}

// SetClientTravel asks for a hard travel. It must wait for the next frame, since its caller is about to be destroyed.
func (w *UWorld) SetClientTravel(text string, travelType ETravelType) error {
	url, err := w.resolveURL(text, travelType)
	if err == nil {
		err = w.checkBrowse(url)
	}
	if err != nil {
		return err
	}
	trip := trace.TripAlone
	if url.Host != "" && travelType == TRAVEL_Relative {
		trip = trace.TripHard
	}
	w.report(trace.TravelStarted{Trip: trip, To: url.target()})
	w.context.TravelURL = &url
	return nil
}

// TickWorldTravel runs before anything else in a frame, when no game code is on the stack.
func (w *UWorld) TickWorldTravel() {
	switch c := &w.context; {
	case w.isBlocked():
		w.tickBlockingLoad()
	case c.TravelURL != nil:
		w.Browse(*c.TravelURL)
	case c.NextURL != nil && w.reached(c.nextSwitch):
		w.Browse(*c.NextURL)
	default:
		c.SeamlessTravelHandler.Tick(w)
	}
	w.drainIdleSocket()
}

// Browse is a hard travel: every connection and every actor ends, and the machine starts again somewhere else.
// Games call OpenLevel or ServerTravel, which bring the machine here between two frames.
func (w *UWorld) Browse(url FURL) {
	w.closeConnections(url)
	w.leaveMap(nil)
	w.removeNetDrivers()
	w.gameMode = nil
	w.context = FWorldContext{LastURL: url, LastRemoteURL: w.context.LastRemoteURL}
	if url.Host == "" {
		w.LoadMap(url)
		return
	}
	w.setMap(emptyMap)
	w.failTravel(w.connectAgain(url))
}

// LoadMap starts a game of this machine's own, in a world that is empty. Clients get no answer until it is done.
func (w *UWorld) LoadMap(url FURL) {
	w.netMode = w.netModeAt(url)
	w.setMap(url.Map)
	w.loadBlocking(func() {
		w.report(trace.MapLoaded{Map: string(url.Map)})
		if w.netMode != NM_Standalone {
			w.failTravel(w.listenAgain())
		}
		w.startGame(w.netMode)
	})
}

func (w *UWorld) netModeAt(url FURL) ENetMode {
	switch {
	case w.netMode == NM_DedicatedServer:
		return NM_DedicatedServer
	case url.HasOption("listen"):
		return NM_ListenServer
	}
	return NM_Standalone
}

// loadBlocking stops the machine for as long as it takes to load its map, and then calls finish. Only the clock
// runs meanwhile, so to every other machine this one has fallen silent.
func (w *UWorld) loadBlocking(finish func()) {
	if w.LoadSeconds <= 0 {
		finish()
		return
	}
	w.report(trace.MapLoading{Map: string(w.GetMapName()), Seconds: w.LoadSeconds, Blocking: true})
	w.context.finishLoad, w.context.loadedAt = finish, w.TimeSeconds+w.LoadSeconds
}

func (w *UWorld) isBlocked() bool { return w.context.finishLoad != nil }

func (w *UWorld) tickBlockingLoad() {
	if finish := w.context.finishLoad; w.reached(w.context.loadedAt) {
		w.context.finishLoad = nil
		finish()
	}
}

// failTravel reports an error, if there is one, that has no caller to go back to.
func (w *UWorld) failTravel(err error) {
	if err != nil {
		w.warn(nil, "TravelFailure: "+err.Error())
	}
}

// report is for events that are too rare for their boxing to matter.
func (w *UWorld) report(event trace.Event) {
	if w.trace != nil {
		w.trace(event)
	}
}
