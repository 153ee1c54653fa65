package handler

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// An end is one machine: what it has sent that the test has not yet passed on, and what it got.
type end struct {
	Endpoint
	handler  *PacketHandler
	outbox   [][]byte
	received []int32
	events   []trace.Event
}

func (e *end) receivedPacket(r *core.FBitReader) {
	var n int32
	r.SerializeInt32("payload", &n)
	if !r.AtEnd() || r.Err() != nil {
		n = -1
	}
	e.received = append(e.received, n)
}

func (e *end) take() [][]byte {
	taken := e.outbox
	e.outbox = nil
	return taken
}

// A rig is a client and a server, with the test as the network between them.
type rig struct {
	t              testing.TB
	now            float64
	address        string // the client's, as the server sees it
	known          string // the address that the server has a connection for
	client, server *end
	listener       *Connectionless
	stack          func() []HandlerComponent
	completed      int
}

func newEnd(t testing.TB, p wire.Profile, seed byte) *end {
	e := &end{Endpoint: Endpoint{Profile: p, Random: rand.NewChaCha8([32]byte{seed})}}
	e.Trace = func(event trace.Event) { e.events = append(e.events, event) }
	e.LowLevelSend = func(_ string, datagram *core.FBitWriter) {
		require.Equal(t, -1, datagram.Labels.FirstUnlabelled(8*len(datagram.GetData())))
		for _, label := range datagram.Labels.List {
			require.NotEmpty(t, wire.Explain(label.Name), label.Name)
		}
		e.outbox = append(e.outbox, slices.Clone(datagram.GetData()))
	}
	return e
}

func noComponents() []HandlerComponent { return nil }

func newRig(t testing.TB, p wire.Profile, seed byte, stack func() []HandlerComponent) *rig {
	r := &rig{t: t, address: "c1", client: newEnd(t, p, 2*seed), server: newEnd(t, p, 2*seed+1), stack: stack}
	var err error
	r.listener, err = NewConnectionless(&r.server.Endpoint, 0)
	require.NoError(t, err)
	r.client.handler = NewClient(&r.client.Endpoint, "server", r.client.receivedPacket, stack()...)
	r.client.handler.BeginHandshaking(0, func() { r.completed++ })
	return r
}

func (r *rig) toClient(datagram []byte) error { return r.client.handler.Incoming(datagram, r.now) }

func (r *rig) toServer(datagram []byte) error {
	if r.known == r.address {
		return r.server.handler.Incoming(datagram, r.now)
	}
	pass, err := r.listener.IncomingConnectionless(r.address, datagram, r.now)
	switch {
	case pass == nil:
		return err
	case pass.Restart:
		require.Equal(r.t, r.server.handler.Cookie(), pass.Cookie)
		r.server.handler.Restart(pass.Address)
	default:
		r.server.handler = NewServer(&r.server.Endpoint, pass, r.server.receivedPacket, r.stack()...)
	}
	r.known = pass.Address
	return nil
}

// exchange passes datagrams both ways until there are none.
func (r *rig) exchange() *rig {
	for len(r.client.outbox)+len(r.server.outbox) > 0 {
		for _, datagram := range r.client.take() {
			require.NoError(r.t, r.toServer(datagram))
		}
		for _, datagram := range r.server.take() {
			require.NoError(r.t, r.toClient(datagram))
		}
	}
	return r
}

func (r *rig) tick(seconds float64) {
	r.now += seconds
	r.listener.Tick(r.now)
	r.client.handler.Tick(r.now)
	if r.server.handler != nil {
		r.server.handler.Tick(r.now)
	}
}

// wrap returns the datagram for a packet that holds n.
func (r *rig) wrap(from *end, n int32) []byte {
	var packet core.FBitWriter
	packet.Labels = new(core.Labels)
	packet.SerializeInt32("payload", &n)
	datagram, err := from.handler.Outgoing(&packet)
	require.NoError(r.t, err)
	from.LowLevelSend("", datagram)
	last := from.outbox[len(from.outbox)-1]
	from.outbox = from.outbox[:len(from.outbox)-1]
	return last
}

func eachProfile(t *testing.T, test func(*testing.T, wire.Profile)) {
	for _, p := range []wire.Profile{wire.UE421, wire.UE50} {
		t.Run(p.String(), func(t *testing.T) { test(t, p) })
	}
}

// A marker is a user's component, which puts one byte in front of each packet.
type marker uint8

var errWrongMark = errors.New("wrong mark")

func (marker) GetReservedPacketBits() int { return 8 }

func (m marker) Outgoing(out, packet *core.FBitWriter) error {
	core.SerializeBits(&out.FArchive, "payload", &m, 8)
	out.Append(packet)
	return nil
}

func (m marker) Incoming(packet *core.FBitReader) error {
	var got marker
	if core.SerializeBits(&packet.FArchive, "mark", &got, 8); got != m {
		return errWrongMark
	}
	return nil
}

func TestComponentsWrapInOrderAndUnwrapInReverse(t *testing.T) {
	r := newRig(t, wire.UE421, 0, func() []HandlerComponent {
		return []HandlerComponent{marker(1), marker(2)}
	}).exchange()
	require.Equal(t, 18, r.client.handler.GetTotalReservedPacketBits())
	datagram := r.wrap(r.client, 7)
	require.Equal(t, []byte{2 << 1, 1 << 1, 7 << 1, 0, 0, 0, 1 << 1}, datagram)
	require.NoError(t, r.toServer(datagram))
	datagram[1] = 0
	require.ErrorIs(t, r.toServer(datagram), errWrongMark)
	require.Equal(t, []int32{7}, r.server.received)
}

func fullStack() []HandlerComponent {
	return []HandlerComponent{new(ReliabilityHandlerComponent), new(FEncryptionComponent)}
}

func TestReservedBitsAreEnough(t *testing.T) {
	r := newRig(t, wire.UE421, 0, fullStack).exchange()
	r.encrypt(testKey)
	h := r.client.handler
	var packet core.FBitWriter
	for packet.GetNumBits() < 8*wire.MAX_PACKET_SIZE-h.GetTotalReservedPacketBits() {
		packet.SerializeBool("bit", new(bool))
	}
	datagram, err := h.Outgoing(&packet)
	require.NoError(t, err)
	require.NoError(t, r.toServer(datagram.GetData()))
	packet.SerializeInt32("too much", new(int32))
	_, err = h.Outgoing(&packet)
	require.ErrorContains(t, err, "does not fit")
}

func TestBadEnvelopesAreDropped(t *testing.T) {
	r := newRig(t, wire.UE421, 0, noComponents).exchange()
	require.ErrorIs(t, r.toServer(nil), wire.ErrNoStopBit)
	require.ErrorIs(t, r.toServer([]byte{2, 0}), wire.ErrNoStopBit)
	require.ErrorIs(t, r.toServer([]byte{1}), core.ErrOverflow)
	require.ErrorIs(t, r.toServer(slices.Repeat([]byte{2}, 1025)), errOversized)
	require.ErrorContains(t, r.toServer([]byte{3, 3}), "a handshake of 9 bits, where engine 4.21 has 194")
	require.Empty(t, r.server.received)
	require.Empty(t, r.server.outbox)
}

func TestNoAllocationForAPacket(t *testing.T) {
	for _, encrypted := range []bool{false, true} {
		r := newRig(t, wire.UE421, 0, noComponents).exchange()
		if encrypted {
			r = newRig(t, wire.UE421, 0, encryptedStack).exchange()
			r.encrypt(testKey)
		}
		var packet core.FBitWriter
		packet.SerializeBytes("payload", make([]byte, 900))
		count := 0
		r.server.handler.received = func(*core.FBitReader) { count++ }
		require.Zero(t, testing.AllocsPerRun(10, func() {
			datagram, _ := r.client.handler.Outgoing(&packet)
			_ = r.toServer(datagram.GetData())
		}))
		require.Equal(t, 11, count)
	}
}

func TestReliabilityDeliversOnceAndInOrder(t *testing.T) {
	r := newRig(t, wire.UE421, 0, fullStack).exchange()
	r.encrypt(testKey)
	sender := r.client.handler.ports[0].component.(*ReliabilityHandlerComponent)
	sender.outAcked = reliableModulus - 100
	r.server.handler.ports[0].component.(*ReliabilityHandlerComponent).inNext = sender.outAcked

	random := rand.New(rand.NewPCG(1, 2))
	mangle := func(datagrams [][]byte, deliver func([]byte) error) {
		for range datagrams { // some are picked twice, and some never
			require.NoError(t, deliver(datagrams[random.IntN(len(datagrams))]))
		}
	}
	var want []int32
	for frame := range int32(400) {
		if frame < 300 {
			r.client.outbox = append(r.client.outbox, r.wrap(r.client, frame))
			want = append(want, frame)
		}
		r.tick(0.05)
		if frame%3 == 0 {
			mangle(r.client.take(), r.toServer)
			mangle(r.server.take(), r.toClient)
		}
	}
	require.Equal(t, want, r.server.received)
	require.Empty(t, sender.unacked)
}

func TestReliabilityBacklogIsBounded(t *testing.T) {
	r := newRig(t, wire.UE421, 0, fullStack).exchange()
	var packet core.FBitWriter
	var last *core.FBitWriter
	for range maxUnacked {
		last, _ = r.client.handler.Outgoing(&packet)
	}
	require.ErrorIs(t, r.toServer(last.GetData()), errTooFarInFuture)
	_, err := r.client.handler.Outgoing(&packet)
	require.ErrorIs(t, err, errBacklog)
}

// Whatever arrives, an encrypted connection hands none of it up, and still works afterwards.
func FuzzIncoming(f *testing.F) {
	for _, p := range []wire.Profile{wire.UE421, wire.UE50} {
		r := newRig(f, p, 9, fullStack)
		f.Add(r.client.outbox[0], p == wire.UE50)
		f.Add(r.exchange().wrap(r.client, 1), p == wire.UE50)
		r.encrypt(testKey)
		f.Add(r.wrap(r.client, 1), p == wire.UE50)
	}
	f.Add([]byte{7}, true)
	f.Fuzz(func(t *testing.T, datagram []byte, ue5 bool) {
		p := map[bool]wire.Profile{true: wire.UE50}[ue5]
		r := newRig(t, p, 0, fullStack)
		pass, _ := r.listener.IncomingConnectionless("stranger", datagram, 0)
		require.Nil(t, pass)
		for _, reply := range r.server.take() {
			require.LessOrEqual(t, len(reply), len(datagram))
		}
		_ = r.toClient(datagram)
		require.Zero(t, r.completed)

		r = newRig(t, p, 0, fullStack).exchange()
		_, _ = r.toServer(datagram), r.toClient(datagram)

		r = newRig(t, p, 0, fullStack).exchange()
		r.encrypt(testKey)
		require.NoError(t, r.toServer(r.wrap(r.client, 1)))
		_ = r.toServer(datagram)
		require.NoError(t, r.toServer(r.wrap(r.client, 2)))
		require.Equal(t, []int32{1, 2}, r.server.received)
	})
}

func BenchmarkFullPacket(b *testing.B) {
	r := newRig(b, wire.UE421, 0, noComponents).exchange()
	r.server.handler.received = func(*core.FBitReader) {}
	var packet core.FBitWriter
	packet.SerializeBytes("payload", make([]byte, 1000))
	for b.Loop() {
		datagram, _ := r.client.handler.Outgoing(&packet)
		_ = r.toServer(datagram.GetData())
	}
}
