package inspect

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// Owner draws an actor's chain of owners as each machine sees it, and the connection that it ends in.
func (in Inspector) Owner(o *ue.UObject) text.Blocks {
	var t text.Table
	copies := in.Copies(o)
	for i, twin := range copies {
		name := in.All()[i].Name
		actor := ue.Cast[ue.AActor](twin)
		if actor == nil {
			t.Styled(text.Plain(name), text.Dim("no copy"))
			continue
		}
		var chain []string
		for link := actor; link != nil; link = link.GetOwner() {
			chain = append(chain, in.Name(&link.UObject))
		}
		end := text.Dim("no owning connection")
		if peer := in.owningPeer(actor); peer != "" {
			end = text.Plain("the connection to " + peer)
		}
		t.Styled(text.Plain(name), text.Plain(strings.Join(chain, " → ")), end)
	}
	return text.Blocks{t.Block(), text.Say("%s", in.meaningOfOwner(ue.Cast[ue.AActor](copies[0])))}
}

// owningPeer returns the machine at the other end of an actor's owning connection, or "".
func (in Inspector) owningPeer(actor *ue.AActor) string {
	if connection := actor.Self().(ue.Actor).GetNetConnection(); connection != nil {
		return in.Peer(connection)
	}
	return ""
}

func (in Inspector) meaningOfOwner(actor *ue.AActor) string {
	if actor == nil {
		return "The server has no copy, so no call and no property of it can cross the network."
	}
	name := in.Name(&actor.UObject)
	if peer := in.owningPeer(actor); peer != "" {
		return fmt.Sprintf("%s owns %s: it alone can call its Server RPCs, "+
			"and it alone gets its Client RPCs and COND_OwnerOnly properties.", peer, name)
	}
	return fmt.Sprintf("No client owns %s, so none can call its Server RPCs or gets its COND_OwnerOnly properties.",
		name)
}
