// These tests pass as they are. To make them an exercise: replrepl exercise start 8
package ch08

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/wire"
)

// A door is a server's handshake, with no engine behind it and no network in front.
type door struct {
	*handler.Connectionless
	t     *testing.T
	reply []byte
}

func newDoor(t *testing.T, seed byte) *door {
	d := &door{t: t}
	var err error
	d.Connectionless, err = handler.NewConnectionless(&handler.Endpoint{
		Random:       rand.NewChaCha8([32]byte{seed}),
		LowLevelSend: func(_ string, datagram *core.FBitWriter) { d.reply = slices.Clone(datagram.GetData()) },
	}, 0)
	require.NoError(t, err)
	return d
}

// admits sends a handshake packet from an address at a time, and reports whether it earned a connection.
func (d *door) admits(address string, h wire.Handshake, now float64) bool {
	var w core.FBitWriter
	wire.SerializeIsHandshake(&w.FArchive, true)
	h.Serialize(&w.FArchive, wire.UE421)
	wire.Terminate(&w.FArchive)
	pass, _ := d.IncomingConnectionless(address, w.GetData(), now)
	return pass != nil
}

// challenge knocks, and returns the server's answer.
func (d *door) challenge(address string, now float64) wire.Handshake {
	require.False(d.t, d.admits(address, wire.Handshake{}, now), "a knock alone proves nothing")
	require.Len(d.t, d.reply, 25, "the answer is no larger than the knock")
	r, err := wire.Unterminate(d.reply)
	require.NoError(d.t, err)
	wire.SerializeIsHandshake(&r.FArchive, false)
	h, err := wire.ReadHandshake(&r, wire.UE421)
	require.NoError(d.t, err)
	return h
}

func TestACookieIsGoodOnlyWhereItWasSent(t *testing.T) {
	defer blank.Catch(t)
	d := newDoor(t, 1)
	challenge := d.challenge("ada:7777", 1)
	assert.False(t, d.admits("bob:7777", challenge, 2),
		"the cookie must depend on the address, or one would serve for every forged sender")
	assert.True(t, d.admits("ada:7777", challenge, 2), "the same address and time must give the same cookie again")
}

func TestACookieCannotBeMadeYounger(t *testing.T) {
	defer blank.Catch(t)
	d := newDoor(t, 1)
	challenge := d.challenge("ada:7777", 1)
	challenge.Timestamp++
	assert.False(t, d.admits("ada:7777", challenge, 5),
		"the cookie must depend on the timestamp, or a client could rewrite it")
}

func TestOnlyThisServerCanMakeItsCookies(t *testing.T) {
	defer blank.Catch(t)
	assert.False(t, newDoor(t, 1).admits("ada:7777", newDoor(t, 2).challenge("ada:7777", 1), 2),
		"the cookie must depend on a secret, or anybody could work it out")
}

func TestACookieOutlivesOneChangeOfSecretButNotTwo(t *testing.T) {
	defer blank.Catch(t)
	d := newDoor(t, 1)
	for _, now := range []float64{20, 80} { // once with each of the two secrets
		d.Tick(now - 20)
		challenge := d.challenge("ada:7777", now-1)
		d.Tick(now)
		assert.True(t, d.admits("ada:7777", challenge, now+1),
			"a response is checked with the secret that it names, which need not be the active one")
		d.Tick(now + 20)
		assert.False(t, d.admits("ada:7777", challenge, now+21), "a cookie dies with the secret that made it")
	}
}
