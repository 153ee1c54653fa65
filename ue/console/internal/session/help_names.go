package session

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/object"
)

// helpOnName explains a name of the engine's or of the user's: Weapon, gun.Ammo, AActor::SetOwner(), COND_OwnerOnly.
// It returns nothing if it knows none such.
func (s *Session) helpOnName(word string) text.Blocks {
	word = strings.TrimSuffix(strings.ReplaceAll(word, "::", "."), "()")
	for _, c := range conditions {
		if strings.EqualFold(c.String(), word) {
			return text.Markdown(fmt.Sprintf("A property marked `%v` goes %s. See `help conditions`.", c, c.goes))
		}
	}
	if v, err := world.FindVariable(s.world.Settings(), word); err == nil && strings.EqualFold(v.Name, word) {
		return text.Blocks{text.Say("%s is a console variable, now %s. %s", v.Name, v.Get(), v.Help)}
	}
	if class, err := s.world.FindClass(word); err == nil {
		return s.helpOnClass(class)
	}
	if members := s.findMembers(word); members != nil {
		return s.helpOnMembers(members)
	}
	if about, ok := s.world.Lang.DescribeName(word); ok {
		return text.Markdown(about)
	}
	if class := s.classNamedBy(word); class != nil {
		return s.helpOnClass(class)
	}
	if lang.IsSpecifier(word) {
		return text.Markdown(lang.HelpDeclarations)
	}
	if token.IsExported(word) { // a part of the engine, such as FRepLayout
		return s.comment(word)
	}
	return nil
}

// findMembers finds Ammo in any class, or Weapon.Ammo or gun.Ammo in one.
func (s *Session) findMembers(word string) []lang.Member {
	owner, name, isQualified := strings.Cut(word, ".")
	if !isQualified {
		return s.world.Lang.FindMembers(nil, word)
	}
	if class := s.classNamedBy(owner); class != nil {
		return s.world.Lang.FindMembers(class, name)
	}
	return nil
}

// classNamedBy returns the class of that name, or of the actor with that label, or nil.
func (s *Session) classNamedBy(word string) *ue.UClass {
	if class, err := s.world.FindClass(word); err == nil {
		return class
	}
	if o, _ := s.world.Find(word); o != nil {
		return o.GetClass()
	}
	return nil
}

func (s *Session) helpOnClass(class *ue.UClass) text.Blocks {
	var descent []string
	for c := class; c != nil; c = c.Super {
		descent = append(descent, c.GetName())
	}
	blocks := text.Blocks{text.Remark(text.Bold("class " + strings.Join(descent, " : ")))}
	if class.IsNative() {
		blocks = append(blocks, s.comment(class.Type.Name())...)
	}
	var t text.Table
	for _, m := range s.world.Lang.Members(class) {
		t.Styled(text.Literal(m.Form), text.Plain(m.Specifiers))
	}
	more := "`help " + class.GetName() + ".NAME` explains a member"
	if class.Super != nil {
		more += ", and `help " + class.Super.GetName() + "` lists those that it inherits"
	}
	return append(append(blocks, t.Block()), text.Markdown(more+".")...)
}

func (s *Session) helpOnMembers(members []lang.Member) (blocks text.Blocks) {
	const most = 8
	for _, m := range members[:min(len(members), most)] {
		form := text.Literal(strings.TrimSpace(m.Form + " " + m.Specifiers))
		blocks = append(blocks, text.Remark(text.Bold(m.Class.GetName()+": "), form))
		blocks = append(blocks, s.comment(m.Symbol)...)
	}
	if len(members) > most {
		blocks = append(blocks, text.Say("… and %s more classes have one.", text.Number(len(members)-most)))
	}
	return blocks
}

// comment returns what the source says of a symbol, if the console has the source.
func (s *Session) comment(symbol string) text.Blocks {
	if s.config.Source == nil || symbol == "" {
		return nil
	}
	source, err := s.config.Source(symbol)
	if err != nil {
		return nil
	}
	var blocks text.Blocks
	if comment := docComment(source); comment != "" {
		blocks = append(blocks, text.Indent(2, text.Say("%s", comment)))
	}
	code := text.Paragraph(text.Plain("`"), text.Command("source "+symbol), text.Plain("` shows its code."))
	return append(blocks, text.Indent(2, code))
}

// docComment returns the comment above a declaration, or else at the end of its first line. A comment that
// only gives the declaration's place is left out.
func docComment(source string) string {
	var words []string
	for line := range strings.Lines(source) {
		code, comment, _ := strings.Cut(line, "//")
		isCode := strings.TrimSpace(code) != ""
		if fields := strings.Fields(comment); len(fields) > 1 || !strings.Contains(comment, ".go:") {
			words = append(words, fields...)
		}
		if isCode {
			break
		}
	}
	return strings.Join(words, " ")
}

// A condition is one of ELifetimeCondition, and where a property that has it goes.
type condition struct {
	object.ELifetimeCondition
	goes string
}

const (
	toOwner     = "only to the connection that owns the actor"
	toSimulated = "only to clients on which the actor is a simulated proxy"
	toPhysics   = "to clients on which the actor is a simulated proxy, and to all while `bRepPhysics` is set"
	noReplays   = "; never to a replay"
)

var conditions = []condition{
	{object.COND_None, "to every client that has the actor"},
	{object.COND_InitialOnly, "only in the first bunch on the actor's channel"},
	{object.COND_OwnerOnly, toOwner},
	{object.COND_SkipOwner, "to every connection but the one that owns the actor"},
	{object.COND_SimulatedOnly, toSimulated},
	{object.COND_AutonomousOnly, "only to a client on which the actor is not a simulated proxy"},
	{object.COND_SimulatedOrPhysics, toPhysics},
	{object.COND_InitialOrOwner, "to all in the first bunch, and after that only to the owner"},
	{object.COND_Custom, "to every client, unless `SetActive` has turned it off for them all"},
	{object.COND_ReplayOrOwner, "to replays, and to the connection that owns the actor"},
	{object.COND_ReplayOnly, "only to replays"},
	{object.COND_SimulatedOnlyNoReplay, toSimulated + noReplays},
	{object.COND_SimulatedOrPhysicsNoReplay, toPhysics + noReplays},
	{object.COND_SkipReplay, "to every client" + noReplays},
	{object.COND_Dynamic, "as `SetDynamicCondition` last said for that object, and until then to every client"},
	{object.COND_Never, "to no client"},
	{object.COND_NetGroup, "only for a subobject, which goes to the players who share a group with it"},
}

func helpConditions() string {
	table := "A condition follows `Replicated` in a declaration. The server tests it for each connection.\n\n" +
		"| Condition | The property goes |\n|---|---|\n"
	for _, c := range conditions {
		table += fmt.Sprintf("| `%v` | %s |\n", c, c.goes)
	}
	return table
}
