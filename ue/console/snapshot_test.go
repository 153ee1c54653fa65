package console_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue/console"
)

func TestASnapshotTellsDifferencesByDesignFromRealOnes(t *testing.T) {
	r := newRig(t)
	r.run("class Box : Actor bReplicates { var Open int Replicated; "+
		"var Mine int Replicated COND_OwnerOnly; var N int }",
		"spawn Box box Owner=pc1", "settle", "cut c1", "box.Open = 1; box.Mine = 1; box.N = 1", "step 3")
	got := map[string][]string{}
	for _, property := range r.Snapshot().Actors[0].Properties {
		for _, value := range property.Values[1:] {
			verdict := value.ByDesign
			if value.Differs && verdict == "" {
				verdict = "real"
			}
			got[property.Name] = append(got[property.Name], verdict)
		}
	}
	assert.Equal(t, map[string][]string{
		"Role":  {"each machine has its own", "each machine has its own"},
		"Owner": {"", "another's controller"},
		"Open":  {"real", ""},
		"Mine":  {"real", "COND_OwnerOnly"},
		"N":     {"not replicated", "not replicated"},
	}, got)
}

func TestALaggingLocationIsARealDifferenceButAPredictedOrRoundedOneIsNot(t *testing.T) {
	r := newRig(t)
	reasons := func(entries ...string) (reasons []string) {
		r.run(entries...)
		properties := r.Snapshot().Actors[0].Properties
		at := slices.IndexFunc(properties, func(p console.Property) bool { return p.Name == "Location" })
		for _, value := range properties[at].Values[1:] {
			assert.True(t, value.Differs)
			reasons = append(reasons, value.ByDesign)
		}
		return reasons
	}
	assert.Equal(t, []string{"its player moves it", ""},
		reasons("new pawn=Character", "net PktLag=150", "move pawn1 east", "step 40"))
	assert.Equal(t, []string{"rounded on the wire", "rounded on the wire"},
		reasons("new", "class Cart : Actor bReplicates bReplicateMovement {}", "spawn Cart cart", "settle",
			"cart.Location = FVector{10.3, 0, 0}", "settle"))
}

func TestEntriesLeaveANewConsoleTheSameThingsToUndo(t *testing.T) {
	sender, receiver := newRig(t), newRig(t)
	sender.files["a.repl"] = []byte("spawn Weapon far\nuse c1\nstep\nuse server")
	sender.run("spawn Weapon old", "reset", "spawn Weapon gun; on c1 n := 1; step", "step", "step", "show gun",
		"expect gun != nil", "load a.repl", "gun.Ammo = 1", "back", "rerun")
	receiver.run(sender.Entries()...)
	for sender.Depth() > 0 {
		assert.Equal(t, sender.Depth(), receiver.Depth())
		assert.Equal(t, sender.Snapshot(), receiver.Snapshot())
		sender.run("back")
		receiver.run("back")
	}
	assert.Zero(t, receiver.Depth())
}
