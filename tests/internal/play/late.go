package play

import (
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/sim"
)

// Latecomer lets the game settle, and then logs another client in. It returns that client's number.
func (g *Game) Latecomer() int {
	g.t.Helper()
	g.Settle()
	client, err := g.Join(sim.JoinOptions{})
	require.NoError(g.t, err, "a client must be able to join late")
	g.Settle()
	return client.Number
}
