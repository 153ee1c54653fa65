package ue

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// ServerTravel takes the server to a map, and every client with it. Unless absolute is set, the URL keeps the last
// one's options: "?listen", for one.
func (w *UWorld) ServerTravel(text string, absolute bool) error {
	travelType := TRAVEL_Relative
	if absolute {
		travelType = TRAVEL_Absolute
	}
	switch {
	case w.netMode == NM_Client:
		return errors.New("only the server can take everybody to another map; ask it to, with a Server RPC")
	case w.IsTravelling():
		return errors.New("the server is travelling already")
	case w.gameMode == nil:
		return errors.New("the world has not started; call Listen or StartStandalone first")
	case !w.gameMode.callCanServerTravel(text):
		return fmt.Errorf(`CanServerTravel refuses %.80q; the engine's own refuses any URL with %%, : or \ in it`, text)
	}
	url, err := w.resolveURL(text, travelType)
	if err == nil && !w.gameMode.travelsSeamlessly(url) {
		err = w.checkBrowse(url)
	}
	if err == nil {
		w.gameMode.ProcessServerTravel(url)
	}
	return err
}

// CanServerTravel refuses what might be an address, or a file.
func (gm *AGameModeBase) CanServerTravel(url string) bool { return !strings.ContainsAny(url, `%:\`) }

// ProcessServerTravel tells the clients, and then sets off. A hard travel waits first: it will close the connections
// that the news is travelling on.
func (gm *AGameModeBase) ProcessServerTravel(url FURL) {
	w := gm.world
	if gm.travelsSeamlessly(url) {
		w.SeamlessTravel(url)
	} else {
		w.scheduleHardTravel(url)
	}
	if match := Cast[AGameMode](gm); match != nil {
		match.SetMatchState(MatchState_LeavingMap)
	}
	gm.ProcessClientTravel()
}

func (gm *AGameModeBase) travelsSeamlessly(url FURL) bool {
	return (gm.BUseSeamlessTravel || url.HasOption("SeamlessTravel")) && !url.HasOption("NoSeamlessTravel")
}

func (w *UWorld) scheduleHardTravel(url FURL) {
	pause := w.Settings.ServerTravelPause
	if w.netMode == NM_Standalone {
		pause = 0
	}
	w.report(trace.TravelStarted{Trip: trace.TripHard, To: url.target(), Seconds: pause})
	w.context.NextURL, w.context.nextSwitch = &url, w.TimeSeconds+pause
}

// ProcessClientTravel tells each player where the server is going.
func (gm *AGameModeBase) ProcessClientTravel() {
	for _, player := range actorsOf[APlayerController](gm.world) {
		if c := player.connection; c != nil && c.isPlaying() {
			player.follow()
		} else if player.isLocal {
			player.callPreClientTravel(gm.world.destination().String())
		}
	}
}

// destination returns where a server is going, or else where it is.
func (w *UWorld) destination() FURL {
	if w.context.NextURL != nil {
		return *w.context.NextURL
	}
	return w.context.LastURL
}

// follow sends a remote player after the server.
func (pc *APlayerController) follow() {
	c, url := pc.connection, pc.world.destination()
	if pc.world.context.NextURL != nil {
		pc.ClientTravel(string(url.Map), TRAVEL_Relative)
		return
	}
	c.startTravelling()
	pc.ClientTravelInternal(string(url.Map), TRAVEL_Relative, true, uint32(c.Driver.GuidCache.mapGUID))
}

// ClientTravel sends one player to a map or another server. It may be called on the server or on the player's machine.
func (pc *APlayerController) ClientTravel(url string, travelType ETravelType) {
	pc.ClientTravelInternal(url, travelType, false, 0)
}

// ClientTravelInternal_Implementation starts a client's travel. A relative URL keeps the server's address, so a
// hard one is a new login to the same server.
func (pc *APlayerController) ClientTravelInternal_Implementation(
	url string, travelType ETravelType, seamless bool, mapGUID uint32,
) {
	pc.callPreClientTravel(url)
	var err error
	if seamless && pc.connection != nil && !pc.HasAuthority() {
		err = pc.connection.followSeamlessly(url, FNetworkGUID(mapGUID))
	} else {
		err = pc.world.SetClientTravel(url, travelType)
	}
	pc.world.failTravel(err)
}

// PreClientTravel does nothing.
func (pc *APlayerController) PreClientTravel(string) {}

// actorsOf returns the live actors that are a T, oldest first.
func actorsOf[T any](w *UWorld) (found []*T) {
	for _, actor := range w.actors {
		if t := Cast[T](actor.alive()); t != nil {
			found = append(found, t)
		}
	}
	return found
}
