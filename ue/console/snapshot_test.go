package console_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASnapshotTellsDifferencesByDesignFromRealOnes(t *testing.T) {
	r := newRig(t)
	r.run("class Box : Actor bReplicates { var Open int Replicated; var Mine int Replicated COND_OwnerOnly; var N int }",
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
