// Package iris is Unreal's newer replication system. Give New to ue.WorldConfig or to sim.Config, on the server and
// on its clients, and the same classes replicate over the same connections, with no actor channels.
//
// The classic system visits each actor once for each client. Iris visits it once, and after that works on numbers:
//
//   - The bridge gives each actor a dense index, and each class a protocol (bridge.go, protocol.go).
//   - Filters keep, for each connection, a bit for each index: its scope (scope.go, filter.go).
//   - A poll compares an object with its shadow, quantizes what has changed, and sets a bit of a change mask for each
//     such member (poll.go, fragment.go, serializer.go).
//   - Each connection's writer ORs those masks into its own (writer.go), unless an update that was serialized once
//     for all will do (shared.go). Priorities order what is waiting (priority.go).
//   - The writer fills packets with batches (writer_send.go, batch.go), and keeps a record of each (record.go). A loss
//     only puts the record's bits back.
//   - The reader takes a whole packet apart, and then applies it (reader.go, reader_dispatch.go).
//
// The bits on the wire are this project's own.
package iris
