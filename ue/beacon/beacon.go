// Package beacon is Unreal's online beacons: a connection to a server that has RPCs and replication, and no
// login, map, controller or pawn. It suits questions asked before joining, such as who is playing.
//
// A server spawns an [AOnlineBeaconHost], which listens on a port of its own, and registers an
// [AOnlineBeaconHostObject] for each type of beacon that it serves. A client spawns an [AOnlineBeaconClient]
// and calls InitClient. The host spawns a twin of it, and the two become one replicated actor:
//
//	client                                 host
//	NMT_Hello                         →
//	                                  ←    NMT_BeaconWelcome
//	NMT_Netspeed, NMT_BeaconJoin      →    spawns the twin
//	takes the twin's NetGUID          ←    NMT_BeaconAssignGUID
//	NMT_BeaconNetGUIDAck              →    replicates the twin
//	OnConnected                       ←    ClientOnConnected, an RPC
//
// [AMatchQuery] is a whole example.
package beacon

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
)

// DefaultPort is where a host usually listens.
const DefaultPort = 15000

// Register adds the beacon classes, and the sample.
func Register(classes *ue.Classes) error {
	return errors.Join(
		ue.Register[AOnlineBeaconHost](classes), ue.Register[AOnlineBeaconHostObject](classes),
		ue.Register[AMatchQuery](classes),
	)
}

// AOnlineBeacon is an actor with a net driver of its own. Times are in seconds.
type AOnlineBeacon struct {
	ue.AActor
	BeaconConnectionInitialTimeout float32 // the longest that connecting may take
	BeaconConnectionTimeout        float32 // the longest silence after that

	driver *ue.UNetDriver // nil before Init, after the end, and on a host's twin
}

// Construct sets Unreal's defaults for a beacon.
func (b *AOnlineBeacon) Construct() {
	b.AActor.Construct()
	b.BHidden = true
	b.BeaconConnectionInitialTimeout, b.BeaconConnectionTimeout = 5, 45
}

var errInitialized = errors.New("this beacon has been used already; spawn another")

// freeDriverName returns a name that no driver has yet, so that a world can run several beacons at once.
func (b *AOnlineBeacon) freeDriverName() ue.FName {
	const base = "BeaconNetDriver"
	name := ue.FName(base)
	for n := 2; b.GetWorld().FindNamedNetDriver(name) != nil; n++ {
		name = ue.FName(fmt.Sprint(base, n))
	}
	return name
}

func (b *AOnlineBeacon) adopt(driver *ue.UNetDriver) {
	driver.InitialConnectTimeout = float64(b.BeaconConnectionInitialTimeout)
	driver.ConnectionTimeout = float64(b.BeaconConnectionTimeout)
	b.driver, b.NetDriverName = driver, driver.NetDriverName
}

// shutDown closes the beacon's connections and its socket.
func (b *AOnlineBeacon) shutDown() {
	driver := b.driver
	if driver == nil {
		return
	}
	b.driver = nil
	err := driver.Shutdown()
	if err != nil {
		ue.Warn(b, "its socket could not be closed: "+err.Error())
	}
}

// EndPlay closes the beacon's connections and its socket.
func (b *AOnlineBeacon) EndPlay() {
	b.shutDown()
	b.AActor.EndPlay()
}
