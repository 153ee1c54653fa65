package session

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
)

const running = `
new pawn=Character
net PktLag=100
move pawn1 east
run 8
`

// The first six keys are the directions, in order.
var (
	moveKeys       = []string{"east", "west", "north", "south", "up", "down", "stop", "jump", "sprint", "walk"}
	moveDirections = []ue.FVector{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {Z: 1}, {Z: -1}}
)

var moveCommand = &command{
	name:    "move",
	usage:   "move CHARACTER KEY...\nmove CHARACTER X Y [Z]",
	summary: "Presses a player's keys: holds a direction, jumps or sprints",
	details: `
The keys are ´east´ (+X), ´west´, ´north´ (−Y), ´south´, ´up´, ´down´, ´stop´, ´jump´, ´sprint´ and ´walk´. They
are pressed on the machine that controls the character, wherever the prompt is. Directions add up,
replace the ones before, and are held until ´stop´. Three numbers, or two, give any other direction.

Players have characters after ´new pawn=Character´, or ´pawn=ShooterCharacter´ for one that can sprint. The
floor is at Z = 0. A ´BlockingVolume´ is a wall or a platform, and a ´PhysicsVolume´ with ´bWaterVolume´ is
water; each has a ´Location´ and an ´Extent´. ´place´ puts one on every machine, and ´spawn´ on just one.`,
	example:  running + "move pawn1 stop jump\nrun 8\nshow pawn1",
	effect:   changes,
	complete: positional(labels, keywords(moveKeys...)),
	run:      pressKeys,
}

// A sprinter is a character that has a sprint key.
type sprinter interface{ Sprint(pressed bool) }

// keys is what one `move` presses. What it does not mention is nil, and stays as it was.
type keys struct {
	direction *ue.FVector
	sprint    *bool
	jump      bool
}

func pressKeys(c *call) error {
	if err := c.want(2, len(c.words), "a character and a key, such as: move pawn1 east"); err != nil {
		return err
	}
	_, body, err := c.character(c.words[0])
	if err != nil {
		return err
	}
	pressed, err := parseKeys(c.words[1:])
	if err != nil {
		return c.misuse("%v", err)
	}
	if pressed.sprint != nil {
		runner, ok := body.Self().(sprinter)
		if !ok {
			return fmt.Errorf("%s has no sprint key; a ShooterCharacter has", c.words[0])
		}
		runner.Sprint(*pressed.sprint)
	}
	if pressed.direction != nil {
		body.HeldInput = *pressed.direction
	}
	if pressed.jump {
		body.Jump()
	}
	c.world.Watch(&body.UObject)
	return nil
}

func parseKeys(words []string) (pressed keys, err error) {
	var direction ue.FVector
	if _, err := strconv.ParseFloat(words[0], 32); err == nil {
		direction, err = parseDirection(words)
		return keys{direction: &direction}, err
	}
	for _, word := range words {
		key, err := choice("a key", word, moveKeys...)
		switch {
		case err != nil:
			return keys{}, err
		case key < len(moveDirections):
			direction, pressed.direction = direction.Add(moveDirections[key]), &direction
		case moveKeys[key] == "stop":
			direction, pressed.direction = ue.FVector{}, &direction
		case moveKeys[key] == "jump":
			pressed.jump = true
		default:
			sprint := moveKeys[key] == "sprint"
			pressed.sprint = &sprint
		}
	}
	return pressed, nil
}

func parseDirection(words []string) (ue.FVector, error) {
	var axes [3]float32
	for i, word := range words {
		value, err := strconv.ParseFloat(word, 32)
		if err != nil || len(words) < 2 || len(words) > 3 || !(value >= -1 && value <= 1) {
			return ue.FVector{}, fmt.Errorf("a direction is two or three numbers from -1 to 1, not %q",
				strings.Join(words, " "))
		}
		axes[i] = float32(value)
	}
	return ue.FVector{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}

// character resolves a word to a character: its original, and the copy that takes input.
func (s *Session) character(word string) (original, controlled *character.ACharacter, err error) {
	actor, err := s.actor(word)
	if err != nil {
		return nil, nil, err
	}
	switch original = ue.Cast[character.ACharacter](actor); {
	case original == nil:
		return nil, nil, fmt.Errorf("%s is of class %s, which is not a Character; "+
			"`new pawn=Character` gives players one", word, actor.GetClass().GetName())
	case original.IsPendingKill():
		return nil, nil, fmt.Errorf("%s has been destroyed", word)
	case original.IsLocallyControlled() || original.HasAuthority() && original.RemoteRole != ue.ROLE_AutonomousProxy:
		return original, original, nil
	}
	for _, twin := range s.Inspector().Copies(&actor.UObject) {
		if body := ue.Cast[character.ACharacter](twin); body != nil && body.IsLocallyControlled() {
			return original, body, nil
		}
	}
	return nil, nil, fmt.Errorf("no machine here controls %s: "+
		"its player has not taken it up yet, or is in another process", word)
}

var movesCommand = &command{
	name:    "moves",
	usage:   "moves CHARACTER",
	summary: "Lists the moves that a character's owner has made, and the server has not answered",
	details: "An important move differs from the last that was answered. " +
		"The oldest such is sent again with each new move.",
	example:  running + "moves pawn1",
	complete: positional(labels, nil),
	run: func(c *call) error {
		if err := c.want(1, 1, "a character"); err != nil {
			return err
		}
		original, controlled, err := c.character(c.words[0])
		if err != nil {
			return err
		}
		if controlled.HasAuthority() {
			c.say("%s is moved by the machine that has authority over it, "+
				"so there is nothing to predict and no move is saved.", c.words[0])
			return nil
		}
		return c.view(c.Inspector().Moves(original, controlled), nil)
	},
}
