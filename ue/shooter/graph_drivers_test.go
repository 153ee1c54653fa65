package shooter_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

// The same random game is played under each driver, over a bad link. At rest, every client must hold the
// server's values for everything in range, and so the same as under the other drivers.
func TestEveryDriverBringsClientsToTheSameState(t *testing.T) {
	all := []string{"Prop", "Sleeper", "Banner", "Secret", "Carried"}
	basic := all[:4] // that graph does not know of BNetUseOwnerRelevancy
	for seed := range uint64(10) {
		require.Equal(t, playAtRandom(t, seed, basic, nil),
			playAtRandom(t, seed, basic, new(ue.UBasicReplicationGraph)), "seed %d", seed)
		require.Equal(t, playAtRandom(t, seed, all, nil),
			playAtRandom(t, seed, all, new(shooter.UShooterReplicationGraph)), "seed %d", seed)
	}
}

func playAtRandom(t *testing.T, seed uint64, classes []string, driver ue.UReplicationDriver) (seen []string) {
	s := start(t, driver, 3)
	s.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 15, PktLag: 50})
	random := rand.New(rand.NewPCG(seed, 0))
	somewhere := func() ue.FVector {
		return ue.FVector{X: float32(random.IntN(50_000) - 25_000), Y: float32(random.IntN(20_000))}
	}
	var props []*AProp
	for step := range 200 {
		player := s.Controller(s.Clients[random.IntN(3)])
		if step < 30 {
			props = append(props, spawn(s, classes[step%len(classes)], somewhere()))
			continue
		}
		prop := props[random.IntN(len(props))]
		prop.FlushNetDormancy()
		switch random.IntN(16) {
		case 0:
			prop.Destroy()
		case 1, 2:
			prop.SetNetDormancy(ue.DORM_Awake + ue.ENetDormancy(random.IntN(2)))
		case 3, 4, 5:
			player.Pawn.Location = somewhere()
		case 6, 7, 8:
			prop.Location = somewhere()
		case 9, 10:
			if prop.BOnlyRelevantToOwner || prop.BNetUseOwnerRelevancy {
				prop.SetOwner(player.Pawn)
			}
		default:
			prop.Value++
		}
		s.Run(random.IntN(4))
	}
	s.Network.SetEmulation("", socket.FPacketSimulationSettings{})
	s.Run(60)
	require.Nil(t, s.Settle())

	for _, client := range s.Clients {
		viewer := ue.NewNetViewer(s.Connection(client))
		for i, prop := range props {
			if !prop.IsPendingKill() && prop.IsNetRelevantFor(&viewer) {
				copied := sim.Copy(s, client, prop)
				require.NotNil(t, copied, "%T, seed %d: %s lacks %s", driver, seed, client.Name, prop.GetName())
				require.Equal(t, prop.Value, copied.Value,
					"%T, seed %d: %s on %s", driver, seed, prop.GetName(), client.Name)
				seen = append(seen, fmt.Sprint(client.Name, " ", i, " ", copied.Value, " ", copied.Location))
			}
		}
	}
	require.NotEmpty(t, seen)
	return seen
}
