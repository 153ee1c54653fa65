package iris_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// inject hands c1's stream, at one end or the other, some bits as if they had come in a packet.
func (g *game) inject(toServer bool, data []byte, numBits int) *ue.UNetConnection {
	c := g.Clients[0].ServerConnection()
	if toServer {
		c = g.Connection(g.Clients[0])
	}
	channel := slices.IndexFunc(c.Channels, func(ch *ue.UChannel) bool { return ch.ChType == wire.CHTYPE_DataStream })
	c.Channels[channel].ReceivedRawBunch(&ue.FInBunch{FBitReader: core.NewBitReader(data, numBits)})
	return c
}

// stages have the streams carry one of everything. Each leaves something for the next to refer to.
func (g *game) stages() []func() {
	var other *AChest
	var lid *ULid
	return []func(){
		func() { other, lid = ue.SpawnActor[AChest](g.Server.World), ue.NewObject[ULid](g.chest); g.compress() },
		func() { g.chest.Gold, g.chest.Name, g.chest.Other, lid.Angle = 1, "chest", other, 2 },
		func() { g.chest.Gold, g.chest.Many[80], g.chest.List = 2, 3, []int64{1, 2} },
		func() { g.chest.Gems.Items = []FGem{{Worth: 1}, {Worth: 2}}; g.chest.Gems.MarkArrayDirty() },
		func() { g.chest.Gems.Items = g.chest.Gems.Items[1:]; g.chest.Gems.MarkArrayDirty() },
		func() { g.chest.ClientSay(1); g.chest.ClientHint(2); g.copy.ServerLoad([]int64{3}) },
		func() { g.chest.List = make([]int64, 130); g.copy.ServerLoad(g.chest.List) },
		func() { lid.DestroyComponent(); other.TearOff() },
		func() { other.Destroy() },
	}
}

// streamsSent calls add with the payload of each bunch on c1's stream.
func (g *game) streamsSent(add func(toServer bool, data []byte, numBits int)) {
	for _, packet := range eventsOf[trace.PacketSent](g) {
		for _, label := range packet.Labels {
			if label.Name != "BunchDataBits" || packet.Conn == "c2" {
				continue
			}
			whole := core.NewBitReader(packet.Data, 8*len(packet.Data))
			whole.Sub(label.Offset + label.Width)
			payload := whole.Sub(packet.Bunches[0].Bits)
			var out core.FBitWriter
			out.AppendUnread(&payload)
			add(packet.Conn == "server", out.GetData(), out.GetNumBits())
		}
	}
}

// FuzzReader checks that no bits can do worse than close their own connection.
func FuzzReader(f *testing.F) {
	samples := newGame(f, true)
	for stage, play := range samples.stages() {
		samples.events = nil
		play()
		samples.Run(3)
		samples.streamsSent(func(toServer bool, data []byte, numBits int) {
			f.Add(uint8(stage), toServer, data, uint8(-numBits&7))
		})
	}
	f.Fuzz(func(t *testing.T, stage uint8, toServer bool, data []byte, padding uint8) {
		g := newGame(t, padding >= 128)
		stages := g.stages()
		for _, play := range stages[:int(stage)%len(stages)] {
			play()
			g.Run(3)
		}
		g.inject(toServer, data, 8*len(data)-int(padding&7))
		g.chest.Gold = 77
		g.Run(3)
		require.True(t, g.Connected(g.Clients[1]))
		require.EqualValues(t, 77, sim.Copy(g.Sim, g.Clients[1], g.chest).Gold)
	})
}

func TestAClientCannotWriteAProperty(t *testing.T) {
	samples := newGame(t, true)
	samples.chest.Gold = 5
	samples.Step()
	count := 0
	samples.streamsSent(func(_ bool, data []byte, numBits int) {
		g := newGame(t, false)
		require.Equal(t, trace.BadData, g.inject(true, data, numBits).CloseCause)
		require.Zero(t, g.chest.Gold)
		require.Equal(t, ue.USOCK_Open, g.inject(false, data, numBits).State)
		require.EqualValues(t, 5, g.copy.Gold)
		count++
	})
	require.Equal(t, 1, count)
}
