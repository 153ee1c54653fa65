package iris

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
)

// FReplicationReader reads one connection's packets. On a server, all that they hold is calls.
type FReplicationReader struct {
	*link
	writer   *FReplicationWriter
	objects  map[FNetRefHandle]*receivedObject // the roots
	huge     assembler
	heldBits int // of the calls that came ahead of their turn

	// The packet being read, taken apart. Each level holds a range of the next.
	packetId int
	batches  []receivedBatch
	updates  []update
	values   []value
	calls    []receivedCall
	scratch  core.FBitReader // the piece being read, kept here to save allocating it
}

// A receivedObject is one that the other end has created here, and has not ended.
type receivedObject struct {
	handle     FNetRefHandle
	replica    seam.Replica // nil if this machine could not find or make it
	protocol   *FReplicationProtocol
	subobjects map[FNetRefHandle]*receivedObject
	fastArrays map[*member]*receivedItems
	baselines  [2][]uint64

	nextSequence int            // of its reliable calls
	held         []receivedCall // in order of sequence
	caller       *objectInfo    // on a client: the writer's, once it has made a call
}

type span struct{ from, to int }

type receivedBatch struct {
	handle         FNetRefHandle
	body           core.FBitReader
	root           *receivedObject
	end            endReason
	updates, calls span
}

// An update is what a batch holds for one object.
type update struct {
	object *receivedObject
	end    endReason
	values span
}

// A value is a member, or an array's length, or one of its elements, still quantized.
type value struct {
	member *member
	kind   stateKind
	index  int    // of an element; -1 for the others
	word   uint64 // a length, too
	item   itemSlot
	bits   core.FBitReader
}

// Read takes a whole packet apart, creating its objects as it goes, and only then runs any of it. So an object can
// name another that comes later in the same packet. The data stream calls it.
func (r *FReplicationReader) Read(in *core.FBitReader, packetId int) {
	r.packetId = packetId
	r.batches, r.updates, r.values, r.calls = r.batches[:0], r.updates[:0], r.values[:0], r.calls[:0]
	for !in.AtEnd() {
		r.readBatch(in, true)
	}
	for i := 0; i < len(r.batches) && in.Err() == nil; i++ {
		in.SetError(r.dispatch(&r.batches[i]))
	}
}

func (r *FReplicationReader) readBatch(in *core.FBitReader, mayBePart bool) {
	handle := FNetRefHandle(packed(&in.FArchive, "FNetRefHandle", 0))
	if handle == 0 && mayBePart {
		whole, complete := r.huge.readPart(in)
		if complete {
			r.readBatch(&whole, false)
			in.SetError(whole.Err())
		}
		return
	}
	r.batches = append(r.batches, receivedBatch{handle: handle, body: sized(in)})
	b := &r.batches[len(r.batches)-1]
	if in.Err() != nil {
		return
	}
	r.readTokens(&b.body)
	if r.isServer {
		b.root = r.findCallee(handle)
	} else {
		r.readObjects(b)
	}
	if b.root != nil && b.root.replica != nil && b.end == notEnding {
		r.readCalls(b)
		expectEnd(&b.body)
	}
	if err := b.body.Err(); err != nil {
		in.SetError(fmt.Errorf("the batch of handle %d: %w", handle, err))
	}
}

// sized reads a size, and returns that many bits.
func sized(in *core.FBitReader) core.FBitReader { return in.Sub(packed(&in.FArchive, "size", 0)) }

func expectEnd(in *core.FBitReader) {
	if !in.AtEnd() {
		in.SetError(fmt.Errorf("%d bits are left over", in.GetBitsLeft()))
	}
}

func (r *FReplicationReader) readTokens(in *core.FBitReader) {
	for flag(&in.FArchive, "bHasToken", false) {
		var token seam.Token
		serializeToken(&in.FArchive, &token)
		if r.isServer {
			in.SetError(errors.New("only the server may export a token"))
		}
		if in.Err() == nil {
			r.engine.Import(token)
		}
	}
}

// findCallee returns a server's object, if the client may have it. A call can cross its end in flight.
func (r *FReplicationReader) findCallee(handle FNetRefHandle) *receivedObject {
	if known := r.objects[handle]; known != nil {
		return known
	}
	o := r.system.driver.GuidCache.ObjectLookup[ue.FNetworkGUID(handle)].Object
	index := r.system.bridge.indices[o]
	info := r.writer.infos.get(index)
	if index == 0 || (info == nil || info.state == neverSent) && r.writer.endingHandles[handle] == 0 {
		return nil
	}
	r.objects[handle] = &receivedObject{handle: handle, replica: r.engine.Receiver(o)}
	return r.objects[handle]
}

// forget drops a root, and the calls that were waiting on it.
func (r *FReplicationReader) forget(handle FNetRefHandle) {
	if o := r.objects[handle]; o != nil {
		for i := range o.held {
			r.heldBits -= o.held[i].cost()
		}
		o.held = nil
		delete(r.objects, handle)
	}
}

// readObjects reads the root and its subobjects.
func (r *FReplicationReader) readObjects(b *receivedBatch) {
	in := &b.body
	b.updates.from = len(r.updates)
	b.root, b.end = r.readObject(in, b.handle, nil)
	if b.root == nil || b.root.replica == nil || b.end != notEnding {
		return
	}
	for flag(&in.FArchive, "bHasSubobject", false) {
		handle := FNetRefHandle(packed(&in.FArchive, "FNetRefHandle", 0))
		part := sized(in)
		o, end := r.readObject(&part, handle, b.root)
		if o != nil && end != notEnding {
			r.updates = append(r.updates, update{object: o, end: end})
		} else if o != nil && o.replica != nil {
			expectEnd(&part)
		}
		in.SetError(part.Err())
	}
	b.updates.to = len(r.updates)
}

// readObject reads an end, or else any creation header and the states. With a nil root, the object is one.
func (r *FReplicationReader) readObject(
	in *core.FBitReader, handle FNetRefHandle, root *receivedObject,
) (o *receivedObject, end endReason) {
	ar, table := &in.FArchive, r.objects
	if root != nil {
		table = root.subobjects
	}
	o = table[handle]
	if flag(ar, "bEnd", false) {
		core.SerializeBits(ar, "reason", &end, 2)
		if end == notEnding {
			ar.SetError(errors.New("an end has no reason"))
		}
		return o, end
	}
	repeated := o != nil
	if flag(ar, "bCreate", false) {
		header := sized(in)
		if !repeated && in.Err() == nil {
			o = r.instantiate(handle, header, root, in)
		}
	}
	if o != nil && o.replica != nil {
		from := len(r.values)
		r.readStates(in, o, root == nil, repeated)
		r.updates = append(r.updates, update{object: o, values: span{from, len(r.values)}})
	}
	return o, notEnding
}

func (r *FReplicationReader) instantiate(
	handle FNetRefHandle, header core.FBitReader, root *receivedObject, in *core.FBitReader,
) *receivedObject {
	o := &receivedObject{handle: handle}
	r.scratch = header
	if root == nil {
		o.replica, r.objects[handle] = r.engine.Instantiate(uint32(handle), &r.scratch, r.packetId), o
		r.traceBegun(o)
	} else if !root.replica.Object().IsPendingKill() {
		if root.subobjects == nil {
			root.subobjects = map[FNetRefHandle]*receivedObject{}
		}
		o.replica, root.subobjects[handle] = root.replica.InstantiateSubobject(uint32(handle), &r.scratch), o
	}
	in.SetError(r.scratch.Err())
	if o.replica != nil {
		o.protocol = r.system.bridge.protocolOf(o.replica.Object().GetClass())
	}
	return o
}

func (r *FReplicationReader) readCalls(b *receivedBatch) {
	ar := &b.body.FArchive
	b.calls.from = len(r.calls)
	for flag(ar, "bHasCall", false) {
		call := receivedCall{packetId: r.packetId}
		call.ordered = flag(ar, "bOrdered", false)
		if call.ordered {
			call.reliable = flag(ar, "bReliable", false)
			core.SerializeBits(ar, "sequence", &call.sequence, sequenceBits)
		}
		call.bits = sized(&b.body)
		r.calls = append(r.calls, call)
	}
	b.calls.to = len(r.calls)
}
