//go:build !js

package iris_test

import (
	"crypto/rand"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/demo"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
)

func chestIn(w *ue.UWorld) *AChest {
	for _, actor := range w.Actors() {
		if chest := ue.Cast[AChest](actor); chest != nil {
			return chest
		}
	}
	return nil
}

func TestOverUDP(t *testing.T) {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AChest](classes))
	newWorld := func() *ue.UWorld {
		w, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Random: rand.Reader, NewReplicationSystem: iris.New})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, w.Shutdown()) })
		return w
	}
	server, client := newWorld(), newWorld()
	address, err := server.ListenUDP("127.0.0.1:0", ue.NM_DedicatedServer)
	require.NoError(t, err)
	require.NoError(t, client.ConnectUDP(address, ""))
	chest := ue.SpawnActor[AChest](server)
	chest.List = slices.Repeat([]int64{7}, 500)
	for chestIn(client) == nil {
		require.Less(t, client.TimeSeconds, 30.0)
		server.Tick(0.01)
		client.Tick(0.01)
		time.Sleep(time.Millisecond)
	}
	assert.Equal(t, chest.List, chestIn(client).List)
}

// The recorder has the classic system, and shadows of its own.
func TestAReplayIsRecordedBesideIt(t *testing.T) {
	g := newGame(t, false)
	recording, err := demo.StartRecordingReplay(g.Server.World, "test")
	require.NoError(t, err)
	g.Run(10)
	lid := ue.NewObject[ULid](g.chest)
	g.chest.Gold, lid.Angle, g.chest.Gems.Items = 3, 4, []FGem{{Worth: 5}}
	g.chest.Gems.MarkArrayDirty()
	g.chest.MulticastSay(6)
	g.Run(30)
	recording.StopRecordingReplay()
	assert.Equal(t, []string{"add 5", "gold 3", "all 6"}, g.copy.log)
	assert.EqualValues(t, 4, sim.Copy(g.Sim, g.Clients[0], lid).Angle)

	_, err = g.PlayReplay(recording.Bytes())
	require.NoError(t, err)
	g.Run(60)
	replayed := chestIn(g.Demo.World)
	assert.ElementsMatch(t, g.copy.log, replayed.log)
	assert.EqualValues(t, 4, ue.Cast[ULid](replayed.Subobjects()[0]).Angle)
}
