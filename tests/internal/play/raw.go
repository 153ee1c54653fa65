package play

import (
	"bytes"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// Raw returns the server's end of the raw channel that its connection to c1 starts with.
func (g *Game) Raw() *ue.RawChannel { return g.Connection(g.Clients[0]).RawChannel(1) }

// Send sends a bunch that spells its own name, padded with zeros if size is greater.
func (g *Game) Send(ch *ue.RawChannel, name string, size int, reliable bool) {
	g.t.Helper()
	data := make([]byte, max(size, len(name)))
	copy(data, name)
	require.NoError(g.t, ch.Send(name, data, reliable), "the connection must still be open, with room for a bunch")
}

// Delivered returns the names of the raw bunches that have reached machine n, in order.
func (g *Game) Delivered(n int) (names []string) {
	for _, bunch := range Events[trace.RawReceived](g, n) {
		names = append(names, string(bytes.TrimRight(bunch.Data, "\x00")))
	}
	return names
}
