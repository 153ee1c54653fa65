package handler

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// response takes a new rig as far as the client's response, and returns that undelivered.
func (r *rig) response() []byte {
	require.NoError(r.t, r.toServer(r.client.take()[0]))
	require.NoError(r.t, r.toClient(r.server.take()[0]))
	return r.client.take()[0]
}

// The bytes are those that dpull/utcp sends, given the same secret, address and time.
func TestHandshakeMatchesAnotherImplementation(t *testing.T) {
	const address = "127.0.0.1:12345"
	for p, want := range map[wire.Profile][2]string{
		wire.UE421: {"030000fe5c72988ca9ebb8c789df14e1c02b1591449c370f04",
			"030000fe5e72988ca9ebb8c789df14e1c02b1591449c370f04"},
		wire.UE50: {"05000000000080ffb9e4301953d7718f13bf29c281572a2289386f1e08",
			"05000000000080ffbde4301953d7718f13bf29c281572a2289386f1e08"},
	} {
		r := newRig(t, p, 0, noComponents)
		secret := make([]byte, secretBytes+1)
		for i := range secret {
			secret[i] = byte(i)
		}
		r.server.Random, r.address = bytes.NewReader(slices.Repeat(secret, 2)), address
		r.listener, _ = NewConnectionless(&r.server.Endpoint, 0)

		response := r.response()
		require.Equal(t, want[0], hex.EncodeToString(response))
		require.NoError(t, r.toServer(response))
		require.Equal(t, want[1], hex.EncodeToString(r.server.outbox[0]))
		r.exchange()
		require.Equal(t, []trace.Event{
			trace.HandshakeSent{Conn: "server", Step: trace.HandshakeInitial},
			trace.HandshakeSent{Conn: "server", Step: trace.HandshakeResponse},
			trace.HandshakeCompleted{Conn: "server", ServerSequence: 7319, ClientSequence: 8998},
		}, r.client.events)
	}
}

func TestHandshakeSurvivesLossDelayAndCopies(t *testing.T) {
	eachProfile(t, func(t *testing.T, p wire.Profile) {
		for seed := range byte(60) {
			r, random := newRig(t, p, seed, noComponents), rand.New(rand.NewPCG(uint64(seed), 0))
			pass := func(from *end, deliver func([]byte) error) {
				for _, datagram := range from.take() {
					if random.IntN(8) == 0 {
						_ = deliver(datagram)
					}
					if random.IntN(2) == 0 {
						from.outbox = append(from.outbox, datagram)
					}
				}
			}
			for r.completed == 0 || len(r.client.outbox)+len(r.server.outbox) > 0 {
				require.Less(t, r.now, 600.0)
				r.tick(0.5)
				pass(r.client, r.toServer)
				pass(r.server, r.toClient)
			}
			require.Equal(t, 1, r.completed)
			require.Equal(t, r.server.handler.Cookie(), r.client.handler.Cookie())
		}
	})
}

func TestClientRepeatsEachSecondAndStartsOverAfter15(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents)
	initial := r.client.outbox[0]
	response := r.response()
	require.NoError(t, r.toServer(response))
	require.ErrorIs(t, r.toClient(r.wrap(r.server, 1)), errNotInitialized)
	r.server.take() // the ack is lost
	for range 30 {
		r.tick(0.5)
	}
	require.Equal(t, append(slices.Repeat([][]byte{response}, 14), initial), r.client.outbox)
	r.client.outbox = [][]byte{initial}
	require.True(t, r.exchange().client.handler.IsFullyInitialized(), "the server repeats its ack, for the old cookie")
}

func TestCookieIsBoundToAddressAndBits(t *testing.T) {
	eachProfile(t, func(t *testing.T, p wire.Profile) {
		r := newRig(t, p, 0, noComponents)
		response := r.response()
		r.address = "c2"
		require.ErrorIs(t, r.toServer(response), errCookieForged)
		r.address = "c1"
		for bit := 2; bit < 8*len(response); bit++ {
			altered := slices.Clone(response)
			altered[bit/8] ^= 1 << (bit % 8)
			require.Error(t, r.toServer(altered), "bit %d", bit)
		}
		require.Nil(t, r.server.handler)
	})
}

func TestCookieOutlivesOneRotationButNotTwo(t *testing.T) {
	eachProfile(t, func(t *testing.T, p wire.Profile) {
		r := newRig(t, p, 0, noComponents)
		r.now = 0.1
		response := r.response()
		for rotation, want := range []error{nil, errCookieExpired} {
			start := r.now
			for r.server.events = nil; r.server.events == nil; {
				r.tick(0.1)
			}
			require.Equal(t, []trace.Event{trace.SecretRotated{SecretId: rotation}}, r.server.events)
			require.InDelta(t, 17.5, r.now-start, 2.6)
			_, err := r.listener.IncomingConnectionless("c1", response, r.now)
			require.Equal(t, want, err)
		}
	})
}

func TestCookieExpiresByAge(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents)
	response := r.response()
	for now, want := range map[float64]error{39.9: nil, 40: errCookieExpired, -0.5: errCookieExpired} {
		_, err := r.listener.IncomingConnectionless("c1", response, now)
		require.Equal(t, want, err)
	}
}

func TestRoundedTimestampIsNeverInTheFuture(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents)
	r.now = 1<<25 + 2.5 // after a year, 32 bits round this up
	r.listener.Tick(r.now)
	require.True(t, r.exchange().client.handler.IsFullyInitialized())
}

func TestChallengesCostNoMemory(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents)
	replies := 0
	r.server.Trace, r.server.LowLevelSend = nil, func(string, *core.FBitWriter) { replies++ }
	require.Zero(t, testing.AllocsPerRun(99, func() { _ = r.toServer(r.client.outbox[0]) }))
	require.Equal(t, 100, replies)
}

func TestAckForAnotherCookieIsRefused(t *testing.T) {
	old := newRig(t, wire.UE421, 1, noComponents)
	require.NoError(t, old.toServer(old.response()))
	ack := old.server.take()[0]
	r := newRig(t, wire.UE421, 0, noComponents)
	r.response()
	require.ErrorIs(t, r.toClient(ack), errUnknownAck)
	require.ErrorIs(t, old.toServer(ack), errUnexpectedStep)
}

func TestNoSecretsWithoutRandomness(t *testing.T) {
	_, err := NewConnectionless(&Endpoint{Random: bytes.NewReader(nil)}, 0)
	require.EqualError(t, err, "making a handshake secret: EOF")
}

func TestRestartFollowsTheClientToANewAddress(t *testing.T) {
	r := newRig(t, wire.UE50, 0, encryptedStack).exchange()
	r.encrypt(testKey)
	cookie := r.client.handler.Cookie()
	r.address = "elsewhere"
	require.ErrorIs(t, r.toServer(r.wrap(r.client, 1)), errNoConnection)
	require.Equal(t, [][]byte{{7}}, r.server.outbox)
	r.exchange()

	require.Equal(t, "elsewhere", r.server.handler.address)
	require.NoError(t, r.toServer(r.wrap(r.client, 2)))
	require.Equal(t, []int32{2}, r.server.received)
	require.Equal(t, cookie, r.client.handler.Cookie())
	require.Equal(t, 1, r.completed)

	require.ErrorIs(t, r.toClient([]byte{7}), errRestartTooSoon)
	r.tick(10)
	require.Empty(t, r.client.outbox)
	require.NoError(t, r.toClient([]byte{7}))
	require.False(t, r.exchange().client.handler.stateless.handshaking, "a needless restart ends at the first ack")
}

func TestNoRestartIn421(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents).exchange()
	r.address = "elsewhere"
	require.ErrorIs(t, r.toServer(r.wrap(r.client, 1)), errNoConnection)
	require.Empty(t, r.server.outbox)
}
