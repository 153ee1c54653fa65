//go:build !js

package ue_test

import (
	"crypto/rand"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
)

func TestTravelOverUDP(t *testing.T) {
	classes := ue.NewClasses()
	game := ue.Game{Map: []ue.PlacedActor{{Class: ue.StaticClass[ue.AActor](classes), Name: "tower", Map: "Arena"}}}
	newWorld := func() *ue.UWorld {
		w, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Game: game, Random: rand.Reader})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, w.Shutdown()) })
		return w
	}
	server, client := newWorld(), newWorld()
	playIn := func(name ue.FName) *ue.UNetConnection {
		for range 5000 {
			server.Tick(1.0 / 30)
			client.Tick(1.0 / 30)
			player := client.GetFirstPlayerController()
			if client.GetMapName() == name && !client.IsTravelling() && player != nil && player.GetPawn() != nil {
				require.Len(t, server.GetGameState().PlayerArray, 1)
				assert.Equal(t, "Ada", server.GetGameState().PlayerArray[0].PlayerName)
				return server.GetNetDriver().ClientConnections[0]
			}
			time.Sleep(time.Millisecond)
		}
		require.FailNow(t, "the client never got to "+string(name))
		return nil
	}
	address, err := server.ListenUDP("127.0.0.1:0", ue.NM_DedicatedServer)
	require.NoError(t, err)
	require.NoError(t, client.ConnectUDP(address, "?Name=Ada"))
	first := playIn(ue.FirstMap)

	require.NoError(t, server.ServerTravel("Arena", false))
	second := playIn("Arena")
	assert.NotSame(t, first, second)
	assert.NotNil(t, client.FindPlacedActor("tower"))

	require.NoError(t, server.ServerTravel("Floor?SeamlessTravel", false))
	assert.Same(t, second, playIn(ue.FirstMap))
	assert.Nil(t, client.FindPlacedActor("tower"))
}
