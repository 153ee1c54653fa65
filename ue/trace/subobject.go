package trace

// A RegistryChange is what game code did about a subobject and a registered list.
type RegistryChange uint8

// The changes. The last two follow a RegistryRemoved, if the subobject was on the list.
const (
	RegistryAdded RegistryChange = iota
	RegistryRemoved
	RegistryDestroyedOnPeers
	RegistryTornOffOnPeers
)

// A RegistryChanged reports a call of AddReplicatedSubObject, or of one of its kin.
type RegistryChanged struct {
	Owner  Object // the actor or the component whose list it is
	Object Object
	Change RegistryChange
}

// A RegistryWalked is part of an actor's turn on one connection: a list was used, and not ReplicateSubobjects.
type RegistryWalked struct {
	Conn  Conn
	Owner Object
}

// A SubobjectBarred is part of such a turn: the condition of a subobject or a component kept all of it back.
type SubobjectBarred struct {
	Conn      Conn
	Object    Object
	Condition string
	Groups    []string // those that it is in
}

func (RegistryChanged) event() {}
func (RegistryWalked) event()  {}
func (SubobjectBarred) event() {}
