package lang

import (
	_ "embed" // the help texts
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
)

// HelpStatements is the text of `help statements`, in Markdown.
//
//go:embed statements.md
var HelpStatements string

// HelpDeclarations is the text of `help declarations`, in Markdown.
//
//go:embed declarations.md
var HelpDeclarations string

// HelpSubobjects is the text of `help subobjects`, in Markdown.
//
//go:embed subobjects.md
var HelpSubobjects string

// HelpIris is the text of `help iris`, in Markdown.
//
//go:embed iris.md
var HelpIris string

// HelpLimits is the part of `help limits` that is about statements and the functions that they call.
func HelpLimits() string {
	return fmt.Sprintf("%s steps of work, which is about a million turns of a short loop, or %s printed lines; "+
		"%d nested calls; %d levels of brackets and blocks. A string holds %d MB, an array %d MB, "+
		"and a struct or a fixed array %d MB.",
		text.Number(maxSteps), text.Number(maxSteps/printSteps), maxCalls, maxNesting,
		maxString>>20, maxValueSize>>20, maxTypeSize>>20)
}

// HelpHooks is the text of `help hooks`, in Markdown.
func HelpHooks() string {
	var out strings.Builder
	out.WriteString(hooksIntroduction)
	var classes [][]hook.Class
	for _, h := range hook.All() {
		if !slices.ContainsFunc(classes, func(on []hook.Class) bool { return slices.Equal(on, h.On) }) {
			classes = append(classes, h.On)
		}
	}
	for _, on := range classes {
		fmt.Fprintf(&out, "\n| On %s | Runs |\n|---|---|\n", describeClasses(on))
		for _, h := range hook.All() {
			if slices.Equal(on, h.On) {
				out.WriteString(hookRow(h))
			}
		}
	}
	return out.String()
}

const hooksIntroduction = "" +
	"A hook is a function that the engine calls if a class declares it. It may leave out parameters from the " +
	"end. It runs after the parent's, unless its line begins with Instead: then the parent's runs only if you call " +
	"`Super.Name(…)`. In brackets is the function that calls it in Unreal.\n\n" +
	"A class may also override its parent's OnReps, such as `OnRep_Owner()`. The engine never runs an " +
	"OnRep on the server; a Blueprint's Set node does. `IsSupportedForNetworking` is true of a class whose parent is " +
	"`Object`, unless you say otherwise.\n\n" +
	"The hooks of a match, of restarting, of leaving and of the registered list, with `Destroyed` and " +
	"`LifeSpanExpired`, give way to your " +
	"own names: a function that has other parameters, or that your classes call, stays an ordinary one.\n"

func describeClasses(on []hook.Class) string {
	if on[0] == hook.FastArrayItem {
		return "the owner of a fast array `Keys`"
	}
	var names []string
	for _, class := range on {
		names = append(names, "`"+string(class)+"`")
	}
	return strings.Join(names, " or ")
}

func hookRow(h *hook.Hook) string {
	signature, mode := h.Signature(), ""
	if h.OfItem() {
		signature = "Keys_" + signature
	}
	if h.Mode == hook.Instead {
		mode = "Instead, "
	}
	runs := fmt.Sprintf("%s%v, %s", mode, h.Runs, h.When)
	return fmt.Sprintf("| `%s` | %s%s (`%s`) |\n", signature, strings.ToUpper(runs[:1]), runs[1:], h.Caller)
}
