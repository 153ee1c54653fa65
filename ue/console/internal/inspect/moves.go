package inspect

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// Moves draws what a character's owner has saved, beside how far the server has got with it.
// If the server is in another process, both are the owner's copy.
func (in Inspector) Moves(server, owner *character.ACharacter) text.Blocks {
	const most = 16
	name, machine := in.Name(&server.UObject), in.MachineOf(owner.GetWorld()).Name
	client := owner.CharacterMovement.GetPredictionData_Client_Character()
	latest := server.CharacterMovement.GetPredictionData_Server_Character().CurrentClientTimeStamp

	var t text.Table
	t.Row("TimeStamp", "ms", "Acceleration", "flags", "ends at", "")
	row := func(move *character.FSavedMove_Character, state string) {
		t.Row(fmt.Sprintf("%.3f", move.TimeStamp), fmt.Sprintf("%.0f", move.DeltaTime*1000),
			text.Vector(move.Acceleration),
			fmt.Sprintf("0x%02x", move.CompressedFlags), text.Vector(move.SavedLocation()), state)
	}
	if client.LastAckedMove != nil {
		row(client.LastAckedMove, "answered: LastAckedMove")
	}
	for i, move := range client.SavedMoves {
		if left := len(client.SavedMoves) - i; i >= most/2 && left > most/2 && move.TimeStamp != latest {
			if i == most/2 {
				t.Row("…")
			}
			continue
		}
		state := ""
		switch {
		case move == client.PendingMove:
			state = "not sent yet: PendingMove"
		case move.TimeStamp == latest:
			state = "the server is here"
		}
		if client.LastAckedMove != nil && move.IsImportantMove(client.LastAckedMove) {
			state = strings.TrimSuffix("important; "+state, "; ")
		}
		row(move, state)
	}
	out := text.Blocks{text.Say("%s has %s for %s.", machine, text.Count(len(client.SavedMoves), "saved move"), name),
		t.Block()}
	if server != owner {
		out = append(out, text.Say("The server has run up to %.3f, and has it at %s.", latest,
			text.Vector(server.Location)))
	}
	if disputes := in.Journal.MovesOf(&server.UObject).Disputes; disputes > 0 {
		out = append(out, text.Say("It has begun correcting %s: `why %s.ClientAdjustPosition`.",
			text.Count(disputes, "time"), name))
	}
	return out
}
