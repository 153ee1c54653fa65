package wire

// The code that writes these fields is in package ue.

const gameValueNote = "One of the game's own values. It has no type and no length on the wire, " +
	"so both ends must know its class's layout."

var actorNotes = map[string]string{
	"bHasRepLayoutExport": "Always 0 on a live connection. A 1 is for replays.",
	"NumGUIDsInBunch":     "How many exports follow.",
	"export": "Gives the path of an object, so that from now on its NetGUID alone will do. " +
		"It is repeated until a packet that holds it is acked.",
	"outer":           "The object that this one is inside. A path is a chain of these, ending at NetGUID 0.",
	"ExportFlags":     "With the lowest bit set, an outer and a name follow.",
	"ObjectName":      "The object's own name: the last part of its path.",
	"NetworkChecksum": "A checksum of the object's class. This engine reads it, and sends none.",

	"new actor": "Starts a channel's first bunch, and says which actor the channel is for.",
	"actor": "The actor's NetGUID. An odd one is an actor from the map, which the client finds. " +
		"An even one it must spawn.",
	"archetype":          "The object to make the actor from, which gives its class and its default values.",
	"level":              "The level to spawn the actor in.",
	"bSerializeLocation": "Whether a location follows. If not, the actor spawns at the origin.",
	"bSerializeRotation": "Whether a rotation follows. If not, it is zero.",
	"bSerializeScale":    "Whether a scale follows. Actors in this engine have none.",
	"bSerializeVelocity": "Whether a velocity follows. If not, it is zero.",
	"Location":           "Where the actor is, rounded to save bits.",
	"Rotation":           "Which way the actor faces, rounded to save bits.",
	"Scale":              "How large the actor is.",
	"Velocity":           "How fast the actor is moving as it spawns.",
	"NetPlayerIndex":     "Which of the connection's local players this controller is for.",

	"bSimulatedPhysicSleep": "Whether the actor's physics body is at rest.",
	"bRepPhysics":           "Whether physics moves the actor, in which case an angular velocity is sent too.",
	"LinearVelocity":        "How fast the actor is moving, rounded to save bits.",
	"AngularVelocity":       "How fast the actor is spinning, rounded to save bits.",

	"content block": "All that this bunch has to say about one object: the actor, or one of its subobjects.",
	"bHasRepLayout": "Whether the block's body starts with properties.",
	"bIsActor":      "Whether the block is for the channel's actor. If not, a subobject's NetGUID follows.",
	"subobject":     "The NetGUID of the component or other subobject that the block is for.",
	"bStablyNamed": "Whether the client already has this subobject, and can find it by name. If not, " +
		"its class follows.",
	"subobject class": "The class to create the subobject from. NetGUID 0 deletes it.",
	"properties":      "Each property that changed, as a handle and a value.",
	"field":           "A remote call, or the changes to a fast array.",
	"data":            "The bytes of a raw bunch, which mean nothing to the engine.",
}

// framingNotes are for what stands between a game's own values.
var framingNotes = map[string]string{
	"bEnablePropertyChecksum": "Always 0 here. A 1 would announce a debugging aid.",
	"handle": "Which property follows, by its place in the class's flattened layout. " +
		"Inside an array it counts through the elements. 0 ends the list.",
	"ArrayNum": "How many elements the array has now.",
	"element":  "One element of an array that is sent whole.",

	"FieldNetIndex":         "Which RPC or fast array this is, by its place among the class's networked members.",
	"NumPayloadBits":        "The length in bits of what follows, so that a receiver with no use for it can skip it.",
	"parameter is not zero": "Whether the next parameter is sent. One that is zero costs only this bit.",

	"ArrayReplicationKey": "The fast array's version, which goes up whenever it is marked dirty.",
	"BaseReplicationKey":  "The version that these changes were worked out against.",
	"NumDeletes":          "How many ids of removed items follow.",
	"NumChanged":          "How many added or changed items follow, after those.",
	"deleted id":          "The ReplicationID of an item to remove.",
	"changed id":          "The ReplicationID of the item that follows. An id that the client lacks adds an item.",
	"item":                "One item of a fast array, sent whole.",
}
