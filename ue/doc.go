// Package ue is Unreal Engine's network replication, under Unreal's own names. A game imports this package
// alone: it declares classes that embed [AActor], registers them with [Register], and ticks a [UWorld].
//
// # One property, from assignment to OnRep
//
// The server's game code writes gun.Ammo = 29. Nothing notices: it is an ordinary field.
//
//  1. The frame ends in [UNetDriver.TickFlush]. [UNetDriver.ServerReplicateActors] finds that it is the gun's
//     turn, and that it matters to a connection (netdriver_classic.go).
//  2. [UActorChannel.ReplicateActor] starts a bunch (channel_actor_send.go), and has the gun's
//     [FObjectReplicator] fill it (replicator.go).
//  3. [FRepLayout.CompareProperties] compares the gun with its shadow, once for all connections, and records a
//     [Changelist] (replayout_compare.go).
//  4. [FRepLayout.BuildChangelist] merges what this connection has not been sent with what it has lost
//     (replayout_repstate.go). [FRepLayout.SendProperties] writes a handle and the value 29 (replayout_send.go).
//  5. [UChannel.SendBunch] passes the bunch to [UNetConnection.SendRawBunch], which adds it to a packet.
//     [UNetConnection.FlushNet] sends that (channel_send.go, netconnection_send.go).
//  6. On the client, [UNetDriver.TickDispatch] reads the datagram, and [UNetConnection.ReceivedPacket] takes each
//     bunch to its channel (netconnection_receive.go, channel_receive.go).
//  7. [UActorChannel.ProcessBunch] has [FRepLayout.ReceiveProperties] write 29 into the client's gun, and then
//     [FRepLayout.CallRepNotifies] runs OnRep_Ammo(30) (channel_actor_receive.go, replayout_receive.go).
//
// If the packet is lost, the ack of a later one shows the gap. [FRepLayout.ReceivedNak] marks Ammo, and step 4
// picks it up again, with whatever value it has by then.
//
// # The files
//
// actor_*, component and framework_* are what a game derives from. world_* and login_* start a game and let
// players in. netdriver_*, netconnection_* and channel_* are the transport, from the socket up. replicator_* and
// replayout_* move properties and calls, guid_* references, replay_* serve package demo, and
// repgraph_* are the replication graph.
//
// Nothing above the socket reads a clock, starts a goroutine or depends on the order of a map. A panic means a bug in
// the program; bad input from the network closes that one connection, with a reason.
package ue
