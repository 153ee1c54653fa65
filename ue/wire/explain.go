package wire

import (
	"cmp"
	"strings"

	"github.com/replbook/replbook/ue/core"
)

// Explain says in a sentence or two what a labelled field is for. It returns "" for a name that it
// does not know, such as a game's own property.
func Explain(labelName string) string {
	return lookUp(labelName, transportNotes, handlerNotes, controlNotes, valueNotes, actorNotes, framingNotes)
}

// ExplainAt is Explain for one of a packet's labels. Knowing where the label stands, it can speak of
// a game's own values too, and does not take a property called Rate for the one in NMT_Netspeed.
func ExplainAt(labels []core.Label, i int) string {
	label, outer := labels[i], ""
	for j, depth := i, label.Depth; j >= 0; j-- {
		if labels[j].Depth >= depth {
			continue
		}
		name := strings.TrimSuffix(labels[j].Name, partSuffix)
		depth, outer = labels[j].Depth, cmp.Or(outer, name)
		if name != "properties" && name != "field" {
			continue
		}
		if outer == name { // directly inside, so not a vector's X or a movement's Location
			return cmp.Or(lookUp(label.Name, framingNotes), gameValueNote)
		}
		return cmp.Or(lookUp(label.Name, framingNotes, valueNotes, actorNotes), gameValueNote)
	}
	return Explain(label.Name)
}

const partSuffix = " (part)"

func lookUp(labelName string, tables ...map[string]string) string {
	name, cut := strings.CutSuffix(labelName, partSuffix)
	for _, table := range tables {
		if note, ok := table[name]; ok && cut {
			return note + " The rest of it is in another piece of this bunch."
		} else if ok {
			return note
		}
	}
	return ""
}

var transportNotes = map[string]string{
	"PacketId": "The packet's number, modulo 16384. The receiver acks this number, " +
		"and drops any packet that is not newer than the last it took.",
	"IsAck": "What the next record is: 1 for an ack, 0 for a bunch. " +
		"Records follow one another until the bits run out.",
	"ack":                 "Says that one packet arrived. Each ack is sent twice, in case the first copy is lost.",
	"AckPacketId":         "The packet that arrived. Any earlier packet that is still unacked is now taken to be lost.",
	"bHasServerFrameTime": "From a server, says that its frame time follows. From a client, asks for it.",
	"FrameTimeByte": "How long the server's last frame took, in milliseconds, " +
		"so that a client can leave that out of its ping.",
	"InKBytesPerSecond": "How fast the sender of this ack is receiving. This engine always says 0.",

	"packet header": "Numbers this packet, and reports on the packets that came the other way.",
	"HistoryWordCount-1": "How many 32-bit words of history follow, less one. " +
		"The history grows while the other end has not seen it.",
	"AckedSeq": "The newest packet received from the other end. The history counts back from it.",
	"Seq": "The packet's number, modulo 16384. " +
		"The receiver drops any packet that is not newer than the last it took.",
	"History": "One bit for each of 32 packets: 1 if it was delivered, 0 if not. " +
		"The lowest bit of the first word is for AckedSeq, and each next bit is one packet older.",
	"bHasPacketInfo": "Whether timing information follows. It goes in the first packet of a frame.",
	"JitterClockTime": "The milliseconds on the sender's clock. " +
		"Comparing them with arrival times shows how much the delay varies.",

	"bunch":        "One message for one channel: a header, and then a payload.",
	"bunch header": "Says which channel the payload is for, and how that channel must treat it.",
	"bControl": "Whether this bunch opens or closes its channel. Few do, " +
		"so one bit usually stands for both flags. It has nothing to do with the control channel.",
	"bOpen": "This is the channel's first bunch. On an actor channel, " +
		"it says which actor to find or spawn.",
	"bClose":      "This is the channel's last bunch.",
	"bDormant":    "Why the channel closes. With 1 the actor has gone dormant, and the client keeps it.",
	"CloseReason": "Why the channel closes, which decides whether the client keeps the actor.",
	"bIsReplicationPaused": "Tells the client that the server has stopped updating this actor for now, " +
		"though the channel stays open.",
	"bReliable": "A reliable bunch is resent until it is acked, " +
		"and delivered in order within its channel. An unreliable one is sent once.",
	"ChIndex": "The channel that this bunch is for. Channel 0 carries the login; " +
		"each replicated actor gets one of its own.",
	"bHasPackageMapExports": "Whether the payload is a list of NetGUIDs and the paths that they stand for.",
	"bHasMustBeMappedGUIDs": "Whether the payload starts with a list of objects that must be loaded before the " +
		"rest is read.",
	"bPartial": "Whether this is one piece of a bunch that was sent in several.",
	"ChSequence": "The bunch's place among its channel's reliable bunches, modulo 1024. " +
		"A repeat is dropped, and an early one waits for those before it.",
	"bPartialInitial": "This is the first piece.",
	"bPartialFinal":   "This is the last piece, so the whole bunch can now be read.",
	"ChType":          "What kind of channel to create, should this bunch be the first to arrive for its index.",
	"ChName":          "What kind of channel to create, should this bunch be the first to arrive for its index.",
	"BunchDataBits": "The length of the payload in bits. The next record starts straight after it, " +
		"with no alignment.",
	"payload": "What the bunch carries. Only its channel knows how to read it.",

	"connection stop bit": "Marks where the packet's records end.",
	"handler stop bit": "The last 1 in the datagram. A socket counts only bytes, " +
		"so this is how the receiver learns the length in bits.",
	"padding": "Zeros that fill the last byte.",
	"unread":  "Bits that could not be read, because of an error before or in them.",
}

var handlerNotes = map[string]string{
	"bHandshakePacket": "The first bit of every datagram: 1 for the handshake, 0 for a connection's packet.",
	"bRestartHandshake": "Set when the handshake is to move an existing connection to a new address. Alone, " +
		"it is the server's request for that.",
	"SecretId": "Which of the server's two secrets signed the cookie. With two, " +
		"a cookie survives the change from one to the next.",
	"Timestamp": "When the server made the cookie, by its own clock. It is 0 in the client's first packet, " +
		"and -1 in the server's ack.",
	"Cookie": "The server's signature on the client's address and the timestamp. Echoing it proves that " +
		"the client receives at that address. The first request has zeros here, so that the reply is no larger.",
	"OrigCookie": "The cookie that the connection was first made with, " +
		"which tells the server what connection to move.",

	"bEncrypted": "Whether the rest is encrypted. Once one packet has been, the receiver takes no other kind.",
	"nonce":      "A number that is never used twice with one key. It makes equal packets encrypt differently.",
	"ciphertext": "The packet, encrypted with AES-GCM. Only its length shows.",
	"authentication tag": "A checksum that only a holder of the key can make. If any bit has been changed, " +
		"the packet is dropped.",

	"HandlerAck": "The number of the next packet that the reliability component wants, which acks all before it.",
	"bHasPacket": "Whether a packet follows, or the reliability component is only sending an ack.",
	"HandlerSequence": "The reliability component's own number for this packet. " +
		"It stays the same when the packet is resent.",
}

var controlNotes = map[string]string{
	"control message": "One message on the control channel. It has no length, " +
		"so the reader must know its type to find its end.",
	"MessageType":    "Which NMT_ message this is, and so which parameters follow.",
	"IsLittleEndian": "The client's byte order: 1 for little-endian.",
	"NetworkVersion": "A checksum of the sender's build. Nothing on the wire describes itself, " +
		"so both ends must have the same one.",
	"EncryptionToken": "Tells the server which key to use, and is not the key itself. " +
		"It is empty when there is no encryption.",
	"Challenge":          "Text for the client to answer in its login.",
	"ClientResponse":     "The client's answer to the server's NMT_Challenge.",
	"RequestURL":         "What the client asks to join, with options such as the player's name.",
	"UniqueId":           "The player's identity with an online service.",
	"OnlinePlatformName": "The online service that the client uses.",
	"Map":                "The map that the client must load before it joins.",
	"GameName":           "The class of the server's game mode.",
	"RedirectURL":        "Where to download content that the client lacks. It is usually empty.",
	"Rate":               "The most bytes a second that the client wants. The server may lower it.",
	"Error":              "Why the server refuses or ends the connection.",
	"PackageGuid":        "The package that the message is about.",
	"PlayerIndex":        "Which of the connection's local players is meant.",
	"Text":               "Text for the other end's log.",
	"NetGUID":            "The number that stands for an object on the network. Only the server assigns them.",
	"Path":               "The object's full name, by which the other end can find it.",
	"Reason":             "What the other end did wrong.",
	"MessageByte":        "A number whose meaning is up to the game.",
	"MessageStr":         "Text whose meaning is up to the game.",
	"BeaconType":         "The kind of beacon that the client wants, which picks the host object that answers.",

	"is encoded":     "Whether the id is hex digits, packed two to a byte.",
	"is empty":       "Whether there is no id.",
	"unused":         "A spare bit.",
	"subsystem":      "The number of the online service that issued the id. 31 means that its name follows.",
	"subsystem name": "The online service that issued the id.",
	"id length":      "How many bytes of id follow.",
	"id":             "The id itself.",
}

var valueNotes = map[string]string{
	"length": "How many characters follow, counting a final NUL. " +
		"A negative count means that they take 16 bits each.",
	"characters": "The text, and a NUL to end it.",
	"hardcoded":  "Whether the name is one of the few that are compiled into the engine, and so can go as a number.",
	"name index": "The name's number in the engine's fixed list.",
	"text":       "The name, spelled out, because each process numbers its names differently.",
	"number":     "The name's numeric suffix plus one, or 0 for none: Door_3 is Door with 4.",
	"size class": "How wide the three components are: each takes this many bits, plus two. A small vector is cheap.",
	"X":          "The vector's first component.",
	"Y":          "The vector's second component.",
	"Z":          "The vector's third component.",
	"has pitch":  "Whether the pitch is other than zero. If not, this bit is all that it costs.",
	"has yaw":    "Whether the yaw is other than zero. If not, this bit is all that it costs.",
	"has roll":   "Whether the roll is other than zero. If not, this bit is all that it costs.",
	"pitch":      "The angle up or down, as a fraction of a full turn.",
	"yaw":        "The angle left or right, as a fraction of a full turn.",
	"roll":       "The angle about the forward axis, as a fraction of a full turn.",
}
